"""Times pooltool 0.6 on the shots that `cargo bench -p parlor-pool --bench shots -- --print` writes.

It reads them from standard input, and uses pooltool's own default models on a table of the same size.
"""

import json
import statistics
import sys
import time

import pooltool as pt
from pooltool.constants import sliding


def system(shot):
    balls = {}
    for start in shot["balls"]:
        ball = pt.Ball.create(str(start["n"]), xy=start["pos"])
        if any(start["vel"]):
            ball.state.rvw[1, :2] = start["vel"]
            ball.state.rvw[2] = start["spin"]
            ball.state.s = sliding
        balls[ball.id] = ball
    table = pt.Table.from_table_specs(pt.objects.PocketTableSpecs(l=2.54, w=1.27))
    return pt.System(cue=pt.Cue(cue_ball_id="0"), table=table, balls=balls)


def milliseconds(shot):
    ready = system(shot)
    began = time.perf_counter()
    pt.simulate(ready, inplace=True)
    return (time.perf_counter() - began) * 1000


shots = [json.loads(line) for line in sys.stdin]
for kind in dict.fromkeys(shot["id"] for shot in shots):
    of_kind = [shot for shot in shots if shot["id"] == kind]
    for shot in of_kind[:5]:  # numba compiles on first use
        milliseconds(shot)
    times = [milliseconds(shot) for shot in of_kind]
    print(f"{kind}: mean {statistics.mean(times):.1f} ms, median {statistics.median(times):.1f} ms")
