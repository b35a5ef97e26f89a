/** Whether a request is that of a loop's judge, which the tests answer apart from the worker's. */
export const isJudges = ({ prompt }: { prompt: string }): boolean => prompt.startsWith('You are the judge of')

export const AGREED = { met: true, reason: 'It is met.' }
