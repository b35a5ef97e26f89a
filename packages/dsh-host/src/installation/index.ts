// The user's own installation of dsh, as a program outside it sees and changes it.
export { derivePreset, presetRowsOf } from './composition.ts'
export { AgentPresets, COMPOSITION_FILE, METADATA_FILE } from './presets.ts'
export { Profile, SHIPPED_PROFILES } from './profile.ts'
export { Dsh } from './program.ts'
export { describeUntested, TESTED_DSH } from '../needs.ts'
