// Bugs for the project in furniture/, each as an edit of one file. They were written down before anything was run on
// them, by what goes wrong in such projects and not by what tooldef can find. The list is model-written.

/** A title, the file, the text or pattern to replace, and what replaces it. */
export const BUGS = [
  [
    "the hook takes the first match without asking whether there is one",
    "identify_caller.tool.json",
    '"left": "{{tooldata.customers}}"',
    '"left": "{{vars.shop_host}}"',
  ],
  [
    "a web caller is looked up with no number",
    "identify_caller.tool.json",
    '"left": "{{system_vars.human_phone_number}}"',
    '"left": "{{vars.shop_host}}"',
  ],
  [
    "an unknown caller has no name for the greeting",
    "identify_caller.tool.json",
    '"key": "first_name"',
    '"key": "name"',
  ],
  [
    "the prompt reads the name that the hook fetches",
    "support.agent.json",
    "a furniture shop.",
    "a furniture shop. The caller is {{userdata.first_name}}.",
  ],
  [
    "an email with a plus goes into the URL unencoded",
    "find_customer.tool.json",
    /\/customers",([\s\S]*?),\s*"query": \{[^}]*\}\}"\s*\}/,
    '/customers?email={{args.email}}",$1',
  ],
  [
    "a new customer keeps the last one's verification",
    "find_customer.tool.json",
    '"key": "status"',
    '"key": "lookup_status"',
  ],
  [
    "the first match is published, so no match is an outage",
    "find_customer.tool.json",
    '"path": "count"',
    '"path": "customers.0.id", "key": "id", "store": "tooldata" }, { "path": "count"',
  ],
  ["a boolean is compared with text", "verify_postcode.tool.json", '"right": true', '"right": "true"'],
  [
    "any answer passes, since `false` exists",
    "verify_postcode.tool.json",
    /"op": "eq",\s*"right": true/,
    '"op": "exists"',
  ],
  [
    "the stored word no longer opens the guards",
    "verify_postcode.tool.json",
    '"value": "verified"',
    '"value": "confirmed"',
  ],
  [
    "orders are listed for an unverified caller",
    "list_orders.tool.json",
    /"op": "eq",\s*"right": "verified"/,
    '"op": "neq", "right": "unverified"',
  ],
  ["the filter has a name that the API ignores", "list_orders.tool.json", '"customer_id": "{{', '"customer": "{{'],
  [
    "the order is kept only for this run",
    "get_order.tool.json",
    /("key": "order_id",\s*"store": )"userdata"/,
    '$1"tooldata"',
  ],
  ["the reply's wrapper is forgotten", "get_order.tool.json", '"path": "order.status"', '"path": "status"'],
  ["the shop's token goes to the carrier", "track_delivery.tool.json", "secrets.PARCELWAY_KEY", "secrets.SHOP_TOKEN"],
  [
    "the day of arrival is read under the wrong name",
    "track_delivery.tool.json",
    "shipments.0.eta",
    "shipments.0.estimated_delivery",
  ],
  [
    "the link is sent before there is one",
    "text_tracking_link.tool.json",
    '"left": "{{userdata.tracking_url}}"',
    '"left": "{{userdata.first_name}}"',
  ],
  [
    "the optional note is read back",
    "reschedule_delivery.tool.json",
    "on {{args.date}}.",
    "on {{args.date}}, and tell the driver {{args.note}} too.",
  ],
  [
    "a refused change sounds like success",
    "reschedule_delivery.tool.json",
    '"silent": true',
    '"silent": true, "on_error": "continue"',
  ],
  ["the branches of the test for a packed order are swapped", "cancel_order.tool.json", '"op": "eq"', '"op": "neq"'],
  ["an outage of Slack hides that the order was cancelled", "cancel_order.tool.json", /"on_error": "continue",/, ""],
  ["a quote in the product's code breaks the formula", "check_stock.tool.json", /,\s*"pattern": "[^"]*"/, ""],
  [
    "a web caller is transferred",
    "talk_to_human.tool.json",
    '"left": "{{system_vars.human_phone_number}}"',
    '"left": "{{args.topic}}"',
  ],
  [
    "a choice is spelt otherwise in the test",
    "start_return.tool.json",
    '"right": "changed_mind"',
    '"right": "changed_my_mind"',
  ],
  ["the second agent lacks the shop's address", "returns.agent.json", /\{\s*"name": "shop_host",[^}]*\},/, ""],
  ["the refund limit is written with its currency", "returns.agent.json", '"default": "200"', '"default": "£200"'],
  [
    "the prompt names a tool that the agent lacks",
    "returns.agent.json",
    "Call start_return",
    "Call list_orders, start_return",
  ],
];
