"""External data: ranges, locations, and links."""

import os

from support.build import RAW_DATA, external, model_of_weights, pack
from support.case import Case
from support.wire import field


def stored_in(location, offset=None, length=None):
    return model_of_weights(external("w", "float32[4]", location, offset, length))


class ExternalCase(Case):
    def assert_error(self, model, *words, rule="external-data"):
        result = self.check(model)
        self.assertEqual((result.code, result.rules), (1, {rule}))
        self.assert_finding(result, rule, *words, tensor="w")

    def assert_unportable(self, model):
        result = self.check(model)
        self.assertEqual((result.code, result.rules), (0, {"external-portability"}))

    def link(self, name, target):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).symlink_to(target)
        return name


class Ranges(ExternalCase):
    def setUp(self):
        super().setUp()
        self.write("data", bytes(40))

    def test_offset_and_length_are_optional_and_may_reach_the_very_end(self):
        for offset, length in ((24, None), (3, 16), (None, 16), (24, 16), ("007", "016")):
            self.assert_clean(self.check(stored_in("data", offset, length)))

    def test_without_a_length_onnx_reads_to_the_end_of_the_file(self):
        self.assert_unportable(stored_in("data", 3))

    def test_a_foreign_key_fails_only_where_the_loader_refuses_it(self):
        entry = field(13, field(1, "basepath") + field(2, "/tmp"))
        data = model_of_weights(external("w", "float32[4]", "data", 0, 16) + entry)
        for target, severity in {"onnx": "warning", "tensorrt": "error", "onnxruntime-cpu": "error"}.items():
            self.assert_finding(self.check(data, "--target", target), "external-portability", "key", severity=severity)

    def test_a_range_past_the_end(self):
        for offset in (25, 41, 2**32, 2**63 - 1):
            self.assert_error(stored_in("data", offset), "data")

    def test_an_offset_or_length_that_is_no_count(self):
        for text in ("-1", "0x10", "1e1", "8.0", "four", "8\0", str(2**63), str(2**64 + 8)):
            self.assert_error(stored_in("data", offset=text))
            self.assert_error(stored_in("data", length=text))

    def test_a_length_that_disagrees_with_the_shape(self):
        self.assert_error(stored_in("data", 0, 32), "32", "16", rule="payload-mismatch")

    def test_length_zero_is_read_two_ways(self):
        self.assert_unportable(stored_in("data", 0, 0))
        self.assert_clean(self.check(model_of_weights(external("w", "float32[0]", "data", 0, 0))))

    def test_inline_values_besides(self):
        weight = external("w", "float32[4]", "data") + field(RAW_DATA, bytes(16))
        self.assert_error(model_of_weights(weight), rule="payload-mismatch")

    def test_shared_ranges_count_twice_as_weights_and_once_on_disk(self):
        weights = [external("a", "float32[4]", "data"), external("b", "float32[4]", "./data")]
        entry = self.report("size", model_of_weights(*weights)).entry
        self.assertEqual((entry["weights"]["bytes"], entry["external_bytes"]), (32, 40))

    def test_five_gigabytes_with_offsets_past_4_gib(self):
        gigabyte = 10**9
        with (self.folder / "data").open("wb") as file:
            file.seek(5 * gigabyte)
            file.write(pack("float32", [-3, 0, 1, 70000]))
        bulk = [external(f"bulk{n}", f"uint8[{gigabyte}]", "data", n * gigabyte, gigabyte) for n in range(5)]
        last = external("w", "float32[4]", "data", 5 * gigabyte, 16)
        self.assert_clean(self.check(model_of_weights(*bulk, last)))
        entry = self.report("size", "model.onnx").entry
        self.assertEqual((entry["weights"]["bytes"], entry["external_bytes"]), (5 * gigabyte + 16,) * 2)
        row = self.report("values", model_of_weights(last), "--as", "float16").tensors["w"]
        self.assertEqual((row["min"], row["max"], row["zero"], row["overflow"]), (-3, 70000, 1, 1))
        self.assert_error(stored_in("data", 5 * gigabyte + 1))


class Locations(ExternalCase):
    def test_it_is_relative_to_the_model_not_to_the_working_folder(self):
        self.write("data", bytes(16))
        self.assert_error(self.write("sub/model.onnx", stored_in("data")), "missing")
        self.write("sub/data", bytes(16))
        self.assert_clean(self.check("sub/model.onnx"))

    def test_for_standard_input_it_is_relative_to_the_working_folder(self):
        self.write("data", bytes(16))
        self.assert_clean(self.check("-", stdin=stored_in("data")))

    def test_unsafe_locations_are_refused_though_the_file_is_there_and_are_never_read(self):
        self.write("data", pack("float32", [1234.5] * 4))
        self.write("sub/in/x", "")
        self.write("sub/a\\b", bytes(16))
        self.write("sub/a", bytes(16))
        for location in (str(self.folder / "data"), "../data", "in/../../data", "a\\b", "C:\\data", "a\0b", "", None):
            with self.subTest(location):
                self.assert_error(self.write("sub/model.onnx", stored_in(location)))
                self.assertNotIn("1234", self.report("values", "sub/model.onnx").stdout)

    def test_two_dots_inside_a_name_are_refused_by_onnx_alone(self):
        self.write("a..b", bytes(16))
        self.assertIn(self.check(stored_in("a..b")).rules, [{"external-portability"}, {"external-data"}])

    def test_only_regular_files_are_opened(self):
        os.mkfifo(self.folder / "pipe")
        self.write("folder/x", "")
        for location in ("pipe", "folder", self.link("to-pipe", "pipe"), self.link("loop", "loop"), "n" * 5000):
            self.assert_error(stored_in(location))

    def test_pointer_files_long_enough_to_pass_for_data(self):
        self.write("lfs", f"version https://git-lfs.github.com/spec/v1\noid sha256:{'0' * 64}\nsize 16\n")
        self.write("annex", f"/annex/objects/SHA256E-s16--{'0' * 64}.data\n")
        self.assert_error(stored_in("lfs"), "LFS")
        self.assert_error(stored_in("annex"), "annex")

    def test_size_and_list_work_without_the_data(self):
        self.assertEqual(self.report("size", stored_in("gone")).entry["weights"]["bytes"], 16)
        self.assert_exit(self.report("list", "model.onnx"), 0)


class Links(ExternalCase):
    """onnx refuses every linked data file. ONNX Runtime takes one within the model's given or resolved folder."""

    def test_the_hugging_face_cache(self):
        self.write("blobs/1", stored_in("model.onnx_data"))
        self.write("blobs/2", bytes(16))
        self.link("snapshots/main/model.onnx_data", "../../blobs/2")
        self.assert_unportable(self.link("snapshots/main/model.onnx", "../../blobs/1"))

    def test_a_store_that_puts_model_and_data_in_different_folders(self):
        self.write("blobs/aa/1", stored_in("model.onnx_data"))
        self.write("blobs/bb/2", bytes(16))
        self.link("snapshots/main/model.onnx_data", "../../blobs/bb/2")
        self.assert_error(self.link("snapshots/main/model.onnx", "../../blobs/aa/1"), "link")

    def test_a_link_to_a_folder_whose_name_merely_starts_the_same(self):
        self.write("models2/data", bytes(16))
        self.link("models/data", "../models2/data")
        self.assert_error(self.write("models/model.onnx", stored_in("data")), "link")

    def test_a_linked_subfolder_that_leads_out(self):
        self.write("elsewhere/data", bytes(16))
        self.link("models/sub", "../elsewhere")
        self.assert_error(self.write("models/model.onnx", stored_in("sub/data")), "link")

    def test_a_link_within_the_folder(self):
        self.assert_unportable(stored_in(self.link("data", self.write("real", bytes(16)))))

    def test_a_second_hard_link(self):
        os.link(self.folder / self.write("data", bytes(16)), self.folder / "twin")
        self.assert_unportable(stored_in("data"))

    def test_plain_files_reached_through_a_linked_folder_are_fine(self):
        self.write("real/data", bytes(16))
        self.write("real/model.onnx", stored_in("data"))
        self.assert_clean(self.check(self.link("alias", "real") + "/model.onnx"))

    def test_data_is_not_looked_up_beside_a_linked_models_target(self):
        self.write("real/data", bytes(16))
        self.write("real/model.onnx", stored_in("data"))
        self.assert_error(self.link("other/model.onnx", "../real/model.onnx"), "missing")
