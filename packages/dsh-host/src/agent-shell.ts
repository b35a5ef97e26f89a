/** The session whose shell tool started the process that has these variables. Undefined for a person's shell. */
export const agentOfShell = (env: Readonly<Record<string, string | undefined>>): string | undefined =>
  env.DSH_SHELL ? (env.DSH_SESSION_ID ?? '') : undefined
