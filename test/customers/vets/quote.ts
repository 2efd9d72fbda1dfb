const PRICES = {
  checkup: { base: 42, perKilo: 0 },
  vaccination: { base: 58, perKilo: 0 },
  dental: { base: 210, perKilo: 4 },
};

export default function handler(input) {
  const { base, perKilo } = PRICES[input.args.kind];
  const full = base + perKilo * (input.args.weight_kg ?? 10);
  const price = input.args.on_plan ? full * 0.8 : full;
  return { price: price.toFixed(2) };
}
