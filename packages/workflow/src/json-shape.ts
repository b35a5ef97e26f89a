import { z } from 'zod'
import type { Json } from './json.ts'

/** Any value that came out of `JSON.parse`, which leaves nothing to check but that it is there. */
export const ParsedJson = z.custom<Json>(value => value !== undefined)
