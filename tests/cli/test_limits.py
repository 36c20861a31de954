"""Input past each stated limit is refused, within a cap on memory and time; input at the limit is taken."""

import unittest

from support.build import function, graph, model, model_of_weights, node, tensor, tensor_header, type_proto
from support.case import SANITIZED, Case, capped
from support.wire import GROUP_END, GROUP_START, field, tag

MIB = 1 << 20


def nested_type(messages):
    """A model whose deepest message is about this far down: graph, input, type, then two for each sequence."""
    kind = b"" if messages % 2 else type_proto("float32")
    for _ in range((messages - 3) // 2):
        kind = field(4, field(1, kind))
    return model(graph(inputs={"x": kind}))


def nested_graphs(levels, name="n"):
    inner = graph()
    for _ in range(levels):
        inner = graph([node("Op", name=name, body=inner)])
    return model(inner)


class ModelLimits(Case):
    def assert_taken(self, data):
        self.assert_exit(self.report("size", data, preexec_fn=capped(5, 100)), 0)

    def assert_refused(self, data, *words, megabytes=100):
        result = self.check(data, preexec_fn=capped(30, megabytes))
        self.assert_exit(result, 2)
        self.assert_finding(result, "unreadable-model", *words)

    def assert_limit(self, build, limit, word):
        self.assert_taken(build(limit))
        self.assert_refused(build(limit + 1), word)


class Shape(ModelLimits):
    def test_nesting_of_types(self):
        self.assert_limit(nested_type, 100, "nested")
        self.assert_refused(nested_type(20000), "nested")

    def test_nesting_of_subgraphs(self):
        self.assert_limit(nested_graphs, 33, "nested")
        self.assert_refused(nested_graphs(5000), "nested")

    def test_nesting_of_groups(self):
        self.assert_refused(model(graph()) + tag(99, GROUP_START) * MIB + tag(99, GROUP_END) * MIB, "nested")

    def test_rank(self):
        def shape(rank):
            return f"int8[{','.join('1' * rank)}]"

        self.assert_limit(lambda rank: model_of_weights(tensor("w", shape(rank))), 1024, "1,024")
        self.assert_limit(lambda rank: model(graph(inputs={"x": shape(rank)})), 1024, "1,024")

    def test_attributes_of_one_node_or_function(self):
        self.assert_limit(lambda count: model(graph([node("Op") + field(5, b"") * count])), 1024, "attributes")
        for number in (6, 11):
            self.assert_limit(
                lambda count, n=number: model(graph(), functions=[field(n, b"") * count]), 1024, "attributes"
            )

    def test_opset_imports(self):
        self.assert_limit(lambda count: model(graph(), opset={f"d{n}": 1 for n in range(count)}), 1024, "opset")

    def test_length_of_a_name(self):
        self.assert_limit(lambda size: model_of_weights(tensor("w" * size, "int8[1]")), MIB, "name")

    def test_parts_of_one_message(self):
        self.assert_taken(model(graph(inputs={"x": type_proto("float32") * 100000})))
        self.assert_refused(model(graph(inputs={"x": field(1, b"") * 1000001})), "parts")


@unittest.skipIf(SANITIZED, "too slow and too large under a sanitizer")
class Counts(ModelLimits):
    """Each file is of the smallest records that count, so that it claims the most memory for its size."""

    def test_nodes(self):
        self.assert_refused(model(field(1, b"") * 5000001), "nodes", "5,000,000", megabytes=700)

    def test_values(self):
        self.assert_refused(model(field(1, field(2, "v") * 1000) * 10001), "values", "10,000,000", megabytes=1200)

    def test_weights(self):
        self.assert_refused(model(field(5, b"") * 2000001), "weights", "2,000,000", megabytes=500)

    def test_graphs_and_functions(self):
        graphs = field(1, field(5, field(11, b"") * 1000)) * 200
        self.assert_refused(model(graphs), "graphs", "200,000")
        self.assert_refused(
            model(graph(), functions=[function("d", "F", [], [], [], opset={})] * 200000), "200,000", megabytes=200
        )

    def test_attributes(self):
        self.assert_refused(model(field(1, field(5, b"") * 1000) * 10001), "attributes", "10,000,000", megabytes=500)

    def test_operands(self):
        self.assert_refused(model(field(1, field(1, "") * 1000) * 30001), "operands", "30,000,000", megabytes=300)

    def test_declarations(self):
        self.assert_refused(model(field(13, b"") * 10000001), "declar", "10,000,000", megabytes=700)

    def test_dimensions(self):
        weight = field(5, tensor_header("w", "int8") + field(1, b"\x01" * 1000))
        self.assert_refused(model(weight * 30001), "dimensions", "30,000,000", megabytes=700)

    def test_names_that_repeat_a_long_name(self):
        self.assert_refused(
            model(graph([node("Op", name="n" * MIB, bodies=[graph()] * 1000)])), "134,217,728", megabytes=300
        )

    def test_the_size_of_one_element(self):
        for filling in (field(1, "") * 20000000, field(5, b"") * 5000000, field(5, field(15, b"") * 5000000)):
            self.assert_refused(model(field(1, filling)), "128", megabytes=500)


class PolicyLimits(Case):
    def assert_refused(self, *arguments, words, policy=None):
        result = self.check(model(graph()), *arguments, policy=policy, preexec_fn=capped(5, 200))
        self.assert_exit(result, 2)
        self.assertIn(words, result.stderr)

    def test_size(self):
        self.assert_clean(self.check(model(graph()), policy="name: x\n".ljust(4 * MIB, "#")))
        self.assert_refused(policy="name: x\n".ljust(4 * MIB + 1, "#"), words="4.0 MiB")

    def test_nesting(self):
        for text in ("[" * 400000, "{a: " * 400000, "- " * 400000):
            self.assert_refused(policy=f"name:\n  {text}", words="nested")

    def test_aliases_that_multiply(self):
        lines = ["- &a0 [x]"] + [f"- &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]" for n in range(20)]
        self.assert_refused(policy="waivers:\n" + "\n".join(lines), words="1,000,000")
        self.assert_refused(policy=f"waivers: [&a {'x' * MIB}{', *a' * 10000}]", words="32.0 MiB")

    def test_a_chain_of_files(self):
        for number in range(100):
            self.write(f"{number}.yaml", f"extends: ./{number + 1}.yaml")
        self.assert_refused("--policy", "0.yaml", words="16")

    def test_names_of_dimensions(self):
        self.assert_refused(policy="dims:\n" + "".join(f"  d{n}: 1\n" for n in range(4097)), words="4,096")

    def test_length_of_a_pattern(self):
        self.assert_refused(policy=f"waivers: [{{rule: nan-value, reason: x, tensor: {'a' * 4097}}}]", words="4,096")

    def test_size_of_a_baseline(self):
        with (self.folder / "baseline.json").open("wb") as file:
            file.truncate(256 * MIB + 1)
        self.assert_refused("--baseline", "baseline.json", words="256.0 MiB")

    def test_size_and_nesting_of_a_baselines_entry(self):
        for entry in ('{"model": "' + "a" * 2 * MIB + '"}', "[" * MIB):
            self.write("baseline.json", f'{{"version": 1, "entries": [{entry}]}}')
            self.assert_refused("--baseline", "baseline.json", words="baseline.json:1:")
