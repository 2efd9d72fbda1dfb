// Every kind of operation, under the name that a file gives as its `kind`.
export { kind as add_message } from "./add-message";
export { kind as code } from "./code";
export { kind as end_call } from "./end-call";
export { kind as frontend_rpc } from "./frontend-rpc";
export { kind as generate_reply } from "./generate-reply";
export { kind as handoff } from "./handoff";
export { kind as http } from "./http";
export { kind as if } from "./if";
export { kind as say } from "./say";
export { kind as send_dtmf } from "./send-dtmf";
export { kind as set_variable } from "./set-variable";
export { kind as transfer } from "./transfer";
