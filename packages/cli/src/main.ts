import { EXIT_CODES, runCommand } from './program.ts'

// It exits whatever sockets or timers a plugin has left behind.
process.exit(EXIT_CODES[await runCommand(process.argv.slice(2))])
