/** The tool by which dsh has a child hand in a structured answer. */
export const ANSWER_TOOL = 'structured_output'
