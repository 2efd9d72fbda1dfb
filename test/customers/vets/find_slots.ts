const spoken = (iso: string) =>
  new Date(iso).toLocaleString("en-GB", {
    timeZone: "Europe/London",
    weekday: "long",
    hour: "numeric",
    minute: "2-digit",
  });

export default function handler(input) {
  const wanted = input.args.vet?.toLowerCase();
  const slots = input.tooldata.slots
    .filter((slot) => !wanted || slot.vet.toLowerCase().includes(wanted))
    .map((slot) => ({ id: slot.id, starts: slot.starts, when: spoken(slot.starts), vet: slot.vet }));
  return { slots, earliest: slots[0]?.when ?? null };
}
