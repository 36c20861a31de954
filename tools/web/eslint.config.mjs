import js from "@eslint/js";

const AS_TEXT = "Names from a model are data: build elements with dom.js.";

export default [
  js.configs.recommended,
  {
    rules: {
      "no-undef": "off", // tsc knows the globals
      eqeqeq: "error",
      "no-eval": "error",
      "no-new-func": "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML", "write"].map((property) => ({ property, message: AS_TEXT })),
      ],
    },
  },
  {
    files: ["**/*.cjs"], // the workers, which build no page, and read protobuf's bytes and a terminal's colours
    rules: { "no-restricted-properties": "off", "no-control-regex": "off" },
  },
];
