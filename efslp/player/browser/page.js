// The player in a page of its own, which holds every frame.

import { Player } from "./player.js";
import { Replay } from "./replay.js";

const recorded = JSON.parse(document.querySelector("#recording").textContent);
const wholeRun = new Replay("page", recorded.scene);
for (const moment of recorded.moments) wholeRun.add(moment);
wholeRun.complete = true;
new Player(document.querySelector(".player")).show(wholeRun);
