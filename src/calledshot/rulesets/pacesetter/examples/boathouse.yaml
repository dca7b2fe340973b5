name: The boathouse
rules: pacesetter
strict_players: yes
combatants:
  - name: Hale
    side: hunters
    at: [0, 0]
    stamina: 56
    luck: 4                   # spent against a shot, as in: attack Smuggler 1 Hale luck=2
    skills: {guns: 65, melee: 50}
    weapons:
      - {name: revolver, type: .38 bullet, skill: guns, ammo: 6}
  - name: Iris
    side: hunters
    at: [0, 6 ft]
    stamina: 48
    luck: 6
    skills: {guns: 55, melee: 40}
    weapons:
      - {name: shotgun, type: shotgun, skill: guns, ammo: 2}
  - name: Smuggler
    count: 3
    side: smugglers
    at: [40 ft, 0]
    stamina: 44
    luck: 0
    skills: {guns: 50, melee: 45}
    weapons:
      - {name: revolver, type: .38 bullet, skill: guns, ammo: 6}
