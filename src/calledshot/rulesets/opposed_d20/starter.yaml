# An encounter for Opposed d20. Only `rules`, and each combatant's name and side, are required.
name: A new encounter
rules: opposed-d20
strict_players: yes           # a player's link cannot break the rules; you always can
add_ons: [cover]              # materials and objects that wear away under fire
# visibility: 50%             # how far weapons reach, from 100% of normal to 25%
# surprised: gang             # loses round 1, and is attacked at +4
# house_rules: {ap_costs: {reload: 4}, head_multiplier: 3}
combatants:
  - name: Hero
    side: heroes
    at: [0, 0]                # meters
    agility: 1                # bonuses, not scores
    reflexes: 2
    hit_points: 20
    skills: {pistols: 5, melee: 3}
    armor: {name: vest, ac: 1, dp: 6, rf: 8, protects: [chest]}    # all but ac are optional
    weapons:
      # kind is pistol, rifle, bow, crossbow or melee; range is the limits of the five bands
      - {name: service pistol, kind: pistol, accuracy: 1, damage: 2d6+2, range: 3/10/25/50/100, ammo: 15}
      - knife                 # a stock weapon needs only its name
  - name: Thug
    count: 2
    side: gang
    at: [15, 0]
    position: crouching       # standing, crouching or prone
    cover: wood 2 in          # or an object, such as car door
    tactics: careful          # aggressive, careful or coward
    skills: {pistols: 2}
    weapons: [revolver]
