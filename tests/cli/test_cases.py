"""One test for each row of testdata/cases/expected.tsv."""

import csv
import json
import re

from support.case import CASES, Case


class Table(Case):
    def run_row(self, row):
        command, *options = row["arguments"].split()
        result = self.report(command, "model.onnx", *options, cwd=CASES / row["case"])
        self.assert_exit(result, int(row["exit"]))
        if row["rule"] != "-":
            text = "" if row["text"] == "-" else row["text"].lower()
            findings = [json.dumps(finding).lower() for finding in result.findings(row["rule"])]
            self.assertTrue(any(text in finding for finding in findings), result.stdout)


with (CASES / "expected.tsv").open(encoding="utf-8") as table:
    for each in csv.DictReader(table, delimiter="\t"):
        name = re.sub(r"\W+", "_", f"test {each['area']} {each['case']} {each['arguments']}")
        setattr(Table, name, lambda self, row=each: self.run_row(row))
