// `--price`, and the prices that a budget in dollars needs.
import { type OwnPrices, uncachedCost } from '@rondo/dsh-host/prices'
import { WorkflowError } from '@rondo/workflow'
import { type ModelChoice, routeNameOf } from './models.ts'
import { readPrice } from './settings/values.ts'

/** Of two for one model, the later holds. */
export function ownPrices(given: string[] = []): OwnPrices {
  // `openai/gpt-5.4` may be that provider's model, or a router's id.
  return new Map(
    given.map(readPrice).flatMap(({ model, rates }) => [model, routeNameOf(model)].map(name => [name, rates])),
  )
}

/** @throws WorkflowError if a model has no price. */
export function needPrices(models: ModelChoice[], own: OwnPrices): void {
  const unpriced = models.find(model => uncachedCost(model, 1, 1, own) === undefined)
  if (!unpriced) return
  throw new WorkflowError(
    `The price of ${unpriced.label} is not known, so a budget in dollars cannot be kept. Give one in tokens, such as ` +
      `--budget 2M, or the dollars for a million tokens as --price ${unpriced.flags.model ?? unpriced.model}=IN,OUT.`,
    'PRICE_UNKNOWN',
  )
}
