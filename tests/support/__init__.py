"""What the Python tests share: `wire` and `build` make models, and `case` runs the program on them."""
