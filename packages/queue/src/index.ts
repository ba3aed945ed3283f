/** Spreads a run's games over many machines, through BullMQ and Redis. */
export { connectQueue, type QueueHost, type QueueOptions } from "./queue-host.js";
export { runWorker, type WorkerOptions } from "./worker.js";
