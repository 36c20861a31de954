import random

from support.build import external, model_of_weights, tensor
from support.case import CASES, Case


def transposed(values, columns):
    return [value for column in range(columns) for value in values[column::columns]]


def numbers(count, seed=0):
    return random.Random(seed).choices(range(-100, 100), k=count)


class Duplicates(Case):
    def copies(self, *weights):
        entry = self.report("values", model_of_weights(*weights)).entry
        found = {
            row["name"]: (row["duplicate_of"], row["transposed"]) for row in entry["tensors"] if "duplicate_of" in row
        }
        return found, entry["duplicate_bytes"]

    def test_a_tied_embedding_is_found_with_the_bytes_to_save(self):
        text = self.cli("values", CASES / "size-tied-twice/model.onnx").stdout
        self.assertRegex(text, r"stored twice: .* is the transpose of .*\nStoring each once would save 16.0 KiB")

    def test_equal_weights_are_found_however_they_are_stored(self):
        values = numbers(3001)
        found = self.copies(
            tensor("a", "int8[3001]", values),
            tensor("b", "int8[3001]", values, typed=True),
            tensor("c", "int8[3001]", values),
        )
        self.assertEqual(found, ({"b": ("a", False), "c": ("a", False)}, 6002))

    def test_a_transpose_is_found_in_each_width_and_across_chunks(self):
        for dtype, width in (("int8", 1), ("int16", 2), ("float32", 4), ("int64", 8)):
            for rows, columns in ((3, 5), (7, 7), (301, 449)):
                with self.subTest(dtype=dtype, rows=rows):
                    values = numbers(rows * columns)
                    flipped = transposed(values, columns)
                    found = self.copies(
                        tensor("a", f"{dtype}[{rows},{columns}]", values),
                        tensor("b", f"{dtype}[{columns},{rows}]", flipped, typed=True),
                        tensor("c", f"{dtype}[{columns},{rows}]", flipped),
                    )
                    self.assertEqual(found, ({"b": ("a", True), "c": ("a", True)}, 2 * width * rows * columns))

    def test_two_elements_that_swap_places_past_every_sample_are_noticed(self):
        values = numbers(100 * 100)
        values[-3:-1] = 1, -1
        swapped = [*values[:-3], -1, 1, values[-1]]
        kind = "float64[100,100]"
        weights = tensor("a", kind, values), tensor("b", kind, swapped)
        self.assertEqual(self.copies(*weights), ({}, 0))
        self.assertEqual(self.copies(weights[0], tensor("b", kind, transposed(swapped, 100))), ({}, 0))

    def test_a_negated_weight_with_the_same_range_is_no_copy(self):
        signs = random.Random(0).choices((-1, 1), k=64 * 64)
        for dtype in ("float16", "float32", "float64", "int8", "int32"):
            with self.subTest(dtype):
                kind = f"{dtype}[64,64]"
                self.assertEqual(self.copies(tensor("a", kind, signs), tensor("b", kind, [-x for x in signs])), ({}, 0))

    def test_size_finds_them_only_when_asked_and_counts_what_it_could_not_read(self):
        values = numbers(6)
        data = model_of_weights(
            tensor("a", "int8[2,3]", values),
            tensor("b", "int8[3,2]", transposed(values, 3)),
            tensor("c", "int8[2,3]", values[::-1]),
            external("d", "int8[2,3]", "gone"),
        )
        self.assertNotIn("duplicates", self.report("size", data).entry)
        entry = self.report("size", data, "--values").entry
        copy = {"name": "b", "graph": "main", "bytes": 6, "duplicate_of": "a", "transposed": True}
        self.assertEqual(entry["duplicates"], {"tensors": 1, "bytes": 6, "unread": 1, "largest": [copy]})
        self.assertIn("1 weight that could not be read", entry["warnings"][-1])

    def test_the_same_bytes_in_another_dtype_or_shape_are_no_copy(self):
        values = list(range(6))
        kinds = ("int8[2,3]", "int8[3,2]", "uint8[2,3]", "int8[6]")
        self.assertEqual(self.copies(*(tensor(kind, kind, values) for kind in kinds)), ({}, 0))

    def test_weights_of_one_value_differ_by_that_value(self):
        weights = (tensor(name, "int64[2]", [2**60 + more] * 2) for name, more in (("a", 0), ("b", 1), ("c", 1)))
        self.assertEqual(self.copies(*weights), ({"c": ("b", False)}, 16))

    def test_a_shared_range_of_a_file_is_stored_once_and_a_missing_one_is_no_copy(self):
        self.write("data", bytes(range(8)) * 2)
        places = {"a": ("data", 0), "b": ("data", 0), "c": ("data", 8), "d": ("gone", 0), "e": ("gone", 8)}
        found = self.copies(*(external(name, "int8[8]", *place, 8) for name, place in places.items()))
        self.assertEqual(found, ({"c": ("a", False)}, 8))
