import { WorkflowError } from '@rondo/workflow/portable'

export const badInput = (message: string): WorkflowError => new WorkflowError(message, 'INVALID_ARGUMENT')

/** Tells a person what is no reason to refuse. */
export type Notice = (text: string, level: 'info' | 'warning') => void
