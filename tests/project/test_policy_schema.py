"""The JSON Schema and the manual have the parser's keys and words, which it lists when it meets a wrong one."""

import json
import re

from support.build import DTYPES, model_of_weights
from support.case import ROOT, Case

SCHEMA = json.loads((ROOT / "schemas/policy.schema.json").read_text())
MANUAL = (ROOT / "docs/policies.md").read_text()
WRONG = "qqqqqqqqqqqq"


def schema_at(*steps):
    """Follows keys; `*` stands for any key, and 0 for an item of a list."""
    schema = SCHEMA
    for step in steps:
        keyword = {"*": "additionalProperties", 0: "items"}.get(step, "properties")
        schema = next(choice for choice in [schema, *schema.get("anyOf", [])] if keyword in choice)[keyword]
        schema = schema[step] if keyword == "properties" else schema
        if "$ref" in schema:
            schema = SCHEMA["definitions"][schema["$ref"].rpartition("/")[2]]
    return schema


def words_of(schema):
    choices = [schema, *schema.get("anyOf", [])]
    words = [word for choice in choices for word in [*choice.get("properties", []), *choice.get("enum", [])]]
    return {word for word in words if isinstance(word, str)}


class PolicySchema(Case):
    def parsers_words(self, policy):
        result = self.check(model_of_weights(), policy=policy.replace("?", WRONG))
        return set(re.search("use one of: (.*)", result.stderr)[1].split(", "))

    def test_keys_and_words_are_the_parsers(self):
        places = {
            "?: 1": (),
            "dtypes: {?: 1}": ("dtypes",),
            "dtypes: {only: {int8: [?]}}": ("dtypes", "only", "*", 0),
            "dtypes: {converted: {int8: {?: 1}}}": ("dtypes", "converted", "*"),
            "dtypes: {converted: {int8: {overflow: ?}}}": ("dtypes", "converted", "*", "overflow"),
            "containers: [?]": ("containers", 0),
            "limits: {?: 1}": ("limits",),
            "runtime: {?: 1}": ("runtime",),
            "runtime: {tolerates: [?]}": ("runtime", "tolerates", 0),
            "rules: {nan-value: ?}": ("rules", "nan-value"),
            "waivers: [{?: 1}]": ("waivers", 0),
        }
        for policy, steps in places.items():
            with self.subTest(policy):
                words = self.parsers_words(policy)
                self.assertEqual(words_of(schema_at(*steps)), words)
                if "runtime" not in steps:
                    self.assertEqual([word for word in words if f"`{word}`" not in MANUAL], [])

    def test_rules_are_the_catalogues(self):
        report = self.cli("check", self.write("m.onnx", model_of_weights()), "--format", "sarif").json
        rules = {rule["id"] for rule in report["runs"][0]["tool"]["driver"]["rules"]}
        self.assertEqual(words_of(schema_at("rules")), rules)
        waivable = {
            rule for rule in rules if self.check("m.onnx", policy=f"waivers: [{{rule: {rule}, reason: r}}]").code != 2
        }
        self.assertEqual(words_of(schema_at("waivers", 0, "rule")), waivable)

    def test_dtypes_are_the_tables(self):
        names = words_of(SCHEMA["definitions"]["dtype"])
        self.assertEqual(names, set(DTYPES))
        self.assertEqual(len(names), len(self.cli("dtypes", "--format", "csv").stdout.splitlines()) - 1)

    def test_the_manuals_policies_open(self):
        examples = re.findall(r"```yaml\n(.*?)```", MANUAL, re.DOTALL)
        self.assertTrue(examples)
        for example in examples:
            self.assertNotEqual(self.check(model_of_weights(), policy=example).code, 2, example)
