/** A scenario's briefing, over the table. */

import { briefing } from "../api.js";
import { openDialog } from "../parts/dialog.js";
import { prose } from "../parts/prose.js";

/** @param {string} id */
export async function openBriefing(id) {
  const scenario = await briefing(id);
  openDialog(scenario.title, "briefing", prose(scenario.briefing));
}
