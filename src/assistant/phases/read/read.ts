import { readRequest } from "../../context/read.ts";
import type { PhaseWork } from "../../task/phase-work.ts";
import { refusedForBudget } from "../refuse.ts";

export async function read(work: PhaseWork): Promise<void> {
  if (await refusedForBudget(work)) return;
  const readings = [...(await readRequest(work)), ...work.state.readings];
  work.commit(() => {
    work.patch({ readings });
    work.goTo("draft");
  });
}
