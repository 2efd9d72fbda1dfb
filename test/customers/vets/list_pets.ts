export default function handler(input) {
  const pets = input.userdata.client.pets.map((pet) => `${pet.name} the ${pet.species}`);
  return { pets: pets.length > 0 ? pets.join(" and ") : "none on record" };
}
