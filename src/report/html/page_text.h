/* The HTML page before and after the models' data, NUL-terminated. embed.py generates both. */
#pragma once

extern const unsigned char PAGE_START[], PAGE_END[];
