/** A stand-in model server. */
export {};
