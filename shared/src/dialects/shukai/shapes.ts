// Shukai publishes no file format, so this one is ours.
import { methodShape, requestFields } from "../../lowering/http";
import { anyValue, arrayOf, boolean, choice, mapOf, object, SCHEMA_FIELD, string } from "../../model/shape";
import { ROOTS, TOKEN_ROOTS, TRIGGERS } from "./roots";

const PARAMETER = object(
  "a parameter",
  {
    name: string("What the model calls the argument.", { required: true }),
    location: choice(
      "Where its value goes.",
      {
        path: "Into the URL, where that has `{name}`.",
        query: "Into the query string, we assume.",
        body: "Into a top-level field of the body, we assume.",
      },
      { required: true },
    ),
    type: string("Its JSON type, such as `string`."),
    description: string("Tells the model what to give."),
    required: boolean("Whether the model must give it."),
  },
  {
    snippet: {
      label: "parameter",
      doc: "An argument from the model.",
      value: { name: "«term»", location: "«query»", type: "string" },
    },
  },
);

export const TOOL = object("a Shukai tool", {
  ...SCHEMA_FIELD,
  name: string("What the model calls the tool."),
  description: string("Tells the model when to call the tool.", { nullable: true }),
  triggers: arrayOf(
    choice("When the request is made.", TRIGGERS),
    "When the request is made. Left out, it is `lead_delivery` if the tool reads `handoff`, and else `model_call`.",
  ),
  method: methodShape({ default: "GET" }),
  ...requestFields(
    TOKEN_ROOTS,
    {
      url: "Where the request goes. `{name}` in it is a path parameter.",
      headers: "The request's headers. One that is exactly `Bearer {{user}}` is dropped when there is no user.",
      query: "Joins the URL's query string. We assume that each value is percent-encoded once, as a whole.",
      body: "An object or array is sent as JSON, and a string as it is.",
    },
    true,
  ),
  parameters: arrayOf(PARAMETER, "The arguments that the model gives."),
  secrets: arrayOf(
    string("A secret's name.", { required: true }),
    "The names of the tool's secrets, never their values.",
  ),
  routes: arrayOf(
    string("A route pattern, such as `/orders/{id}`.", { required: true }),
    "The screens where the tool is offered.",
  ),
});

const leadFields = [...(ROOTS.get("handoff")?.fixed ?? [])].map(([key, { doc }]) => [key, anyValue(doc)]);

export const GIVEN = object("`given`", {
  trigger: choice("What makes the request. Left out, it is the tool's first trigger.", {
    ...TRIGGERS,
    test: "The owner presses Test.",
  }),
  args: mapOf(anyValue("Any JSON."), "The arguments that the model gives."),
  user: string("The signed-in visitor's token. Left out, the visitor is anonymous.", { nullable: true }),
  screen: mapOf(anyValue("The route, or one of its parameters."), "The `route` that matched, and its parameters."),
  handoff: object("a lead", Object.fromEntries(leadFields), { doc: "The lead that is being delivered." }),
  secrets: arrayOf(string("A secret's name."), "The names of the secrets that exist. Left out, all do."),
});
