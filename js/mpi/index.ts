// The module "webcl/mpi". types/mpi.d.ts documents it.

import { job } from "./job";

export const { rank, size } = job;
export { allReduce, barrier, broadcast, gather } from "./collectives";
export { exchange, receive, send } from "./messages";
