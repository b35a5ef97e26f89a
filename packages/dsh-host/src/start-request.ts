/** In dsh's template language. */
export const WORKING_DIRECTORY = 'Your working directory is {{cwd}}.'
