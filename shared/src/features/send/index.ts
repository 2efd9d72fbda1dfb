export { hostNote, type LiveRun, runLive, type Sender, SendStopped } from "./live-run";
export { planOf, type SendPlan, secretsNotSent } from "./plan";
export { formValuesOf, replyText } from "./replies";
export { obstacleToSaving, saveLiveRun, sendableOf } from "./setup";
