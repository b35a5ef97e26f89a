export type * from './backend.ts'
export type { Box, Command, CommandRequest } from './box.ts'
export { checkGrants, type Grants } from './grants.ts'
export { type Extras, Sandbox } from './sandbox.ts'
