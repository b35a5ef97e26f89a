export { renderReport } from './report.ts'
export { startViewer, type Viewer } from './server.ts'
