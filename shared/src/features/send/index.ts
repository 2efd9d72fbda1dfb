export { hostNote, type LiveRun, runLive, type Sender } from "./live-run";
export { planOf, type SendPlan, SendStopped } from "./plan";
export { formValuesOf, replyText } from "./replies";
export { obstacleToSaving, saveLiveRun, sendableOf } from "./setup";
