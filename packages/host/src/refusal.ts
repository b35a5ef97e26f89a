import { WorkflowError } from '@rondo/workflow/portable'

export const badInput = (message: string): WorkflowError => new WorkflowError(message, 'INVALID_ARGUMENT')
