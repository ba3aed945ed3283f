/** Model servers: their file, catalogues, load profiles and restricted hours. */
export * from "./server.js";
