export default function handler(input) {
  const { invoices } = input.tooldata;
  const pence = invoices.reduce((sum, invoice) => sum + invoice.amount_due, 0);
  return { balance: pence / 100, oldest: invoices[0]?.issued ?? null };
}
