"""A bot that speaks the protocol. Its argument says how it goes wrong, if at all."""

import json
import os
import random
import subprocess
import sys
import time
from pathlib import Path

FAULT = sys.argv[1] if sys.argv[1:] else ""
ANSWERS = {
    "prose": "I pass",
    "list": "[3]",
    "keyless": '{"move": 3}',
    "true": '{"card": true}',
    "long": "7" * 10**6,
}

Path(f"{os.getpid()}.pid").touch()
generators, moves = {}, 0
with Path(f"{os.getpid()}.log").open("w") as log:
    for line in sys.stdin:
        log.write(line)
        message = json.loads(line)
        if message["type"] == "reset":
            generators[message["player"]] = random.Random(message["seed"])
        if message["type"] != "act":
            continue
        view, moves = message["view"], moves + 1
        answer = json.dumps({"card": generators[message["player"]].choice(view["legal"])})
        if moves == 20 and FAULT not in ("", "stays", "windows", "wordy", "slow"):
            Path(f"{subprocess.Popen(['sleep', '120']).pid}.pid").touch()
            print("x" * 100_000, "my last words", file=sys.stderr, flush=True)
            if FAULT == "exits":
                sys.exit(3)
            if FAULT == "hangs":
                Path("hanging").touch()
                time.sleep(120)
            answer = ANSWERS.get(FAULT) or json.dumps({"card": min(set(range(52)) - set(view["hand"]))})
        if FAULT == "wordy":
            answer = json.dumps(json.loads(answer) | {"thoughts": "hm" * 3000})
        if FAULT == "slow":
            time.sleep(0.2)
        print(f"\ufeff{answer}\r\n\r" if FAULT == "windows" else answer, flush=True)
if FAULT == "stays":
    time.sleep(120)
