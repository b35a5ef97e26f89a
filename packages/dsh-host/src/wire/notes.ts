// What a model is told of an answer of its own that was not whole.

/** By the only key of the arguments that stand in for those of a call which must not run. */
export const NOT_RUN = {
  invalid_json:
    'This call was not run, because its arguments are not one whole JSON object. Make it again with valid JSON: ' +
    'close every string and bracket, and escape quotes, backslashes and line breaks.',
  cut_off:
    'This call was not run, because you reached your limit on output in the middle of it. Make it again, shorter. ' +
    'Write a long file in parts, with one call for each.',
}

/** Follows text that met the limit on output. */
export const GO_ON =
  'You reached your limit on output. Go on from the very character at which your message stopped. Repeat nothing ' +
  'and add no introduction, since the parts will be joined.'

/** Follows an answer that met it before it had any text. */
export const THINK_LESS =
  'You reached your limit on output while you were thinking. Think less, and take your next step now.'
