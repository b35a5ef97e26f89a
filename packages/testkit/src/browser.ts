import type { BrowserContextOptions, Page } from 'playwright-core'
import { onTestFinished } from 'vitest'
import { findChromium, launchChromium, NO_CHROMIUM } from './chromium.ts'
import { testNeeding } from './needs.ts'

/** `test`, for one that calls {@link openPage}. Without Chromium it is skipped, except in CI, where it fails. */
export const browserTest = testNeeding('a browser', !findChromium() && NO_CHROMIUM)

export interface TestPage {
  page: Page
  /** The address of every request that the page has made. */
  requests: string[]
  /** Uncaught exceptions, and errors on the console, such as breaches of a content security policy. */
  errors: string[]
}

/** Opens `url` in a browser of its own, until the test ends. */
export async function openPage(url: string, options?: BrowserContextOptions): Promise<TestPage> {
  const browser = await launchChromium()
  onTestFinished(() => browser.close())
  const context = await browser.newContext(options)
  const opened: TestPage = { page: await context.newPage(), requests: [], errors: [] }
  opened.page
    .on('request', request => opened.requests.push(request.url()))
    .on('pageerror', error => opened.errors.push(error.message))
    .on('console', message => message.type() === 'error' && opened.errors.push(message.text()))
  await opened.page.goto(url)
  return opened
}
