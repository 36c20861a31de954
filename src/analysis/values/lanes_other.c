/* In place of lanes_avx2.c, on any processor but x86-64. */
#include "analysis/values/lanes.h"

struct lane_loops lane_loops_fastest(void)
{
    return lane_loops_portable();
}
