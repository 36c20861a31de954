"""Saves the model and its data files as one file, which must stay under 2 GiB. usage: python SCRIPT IN OUT"""

import sys

import onnx

source, target = sys.argv[1:]
onnx.save(onnx.load(source), target)
