packages:
  - engine
  - scenarios
  - packages/*
  - apps/*
  - bench
  - e2e
  - examples

catalog:
  "@types/react": ^19.3.4
  "@types/react-dom": ^19.3.0
  "execa": ^9.6.0
  "fast-check": ^4.3.0
  "hono": ^4.13.0
  "playwright-core": ^1.64.0
  "react": ^19.3.1
  "react-dom": ^19.3.1
  "vite": ^8.3.0
  "yaml": ^2.8.0
  "zod": ^4.6.7

# Every dependency works without its install script.
ignoredBuiltDependencies: [esbuild, msgpackr-extract, protobufjs]
