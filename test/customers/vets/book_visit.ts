export default function handler(input) {
  const slot = (input.userdata.slots ?? []).find((each) => each.id === input.args.slot_id);
  const pet = input.userdata.client.pets.find((each) => each.name.toLowerCase() === input.args.pet.toLowerCase());
  if (!slot || !pet) return { ready: false, pet_id: null, when: null, starts: null };
  return { ready: true, pet_id: pet.id, when: slot.when, starts: slot.starts };
}
