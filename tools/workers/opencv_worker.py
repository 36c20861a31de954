"""Does OpenCV's dnn module read a model? Run it with a Python that has cv2. See protocol.py."""

from pathlib import Path

import cv2

from protocol import serve


def refusal(path: str) -> str:
    """OpenCV 5 tries its new engine and then the classic one. It raises the error of the second, and logs the first."""
    try:
        cv2.dnn.readNetFromONNX(path)
    except (cv2.error, MemoryError, UnicodeDecodeError) as error:
        return Path("/proc/self/fd/2").read_text(errors="replace") + (str(error) or type(error).__name__)
    return ""


if __name__ == "__main__":
    cv2.setNumThreads(0)
    serve(cv2.__version__, cv2.getBuildInformation(), refusal)
