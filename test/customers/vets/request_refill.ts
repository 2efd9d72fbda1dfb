export default async function handler(input) {
  const base = `https://${input.vars.api_host}/clients/${input.userdata.client_id}`;
  const headers = { Authorization: `Bearer ${input.secrets.VETBASE_KEY}`, "Content-Type": "application/json" };
  const found = await fetch(`${base}/prescriptions?name=${encodeURIComponent(input.args.medicine)}`, { headers });
  if (!found.ok) throw new Error("The prescriptions could not be read");
  const [prescription] = (await found.json()).items;
  if (!prescription) return { ordered: false, reason: "There is no such prescription." };
  if (prescription.repeats_left < 1) return { ordered: false, reason: "A vet must see the pet first." };
  const order = await fetch(`${base}/refills`, { method: "POST", headers, body: { prescription: prescription.id } });
  if (!order.ok) throw new Error("The refill could not be ordered");
  return { ordered: true, collect: `from ${prescription.branch.name}` };
}
