# A Pacesetter encounter. Only rules, and each combatant's name and side, are required.
name: The old mill
rules: pacesetter
strict_players: yes           # a player's link cannot break the rules; you always can

# house_rules:
#   weapon_columns: no        # a d10 gives each missile's column
#   weapon_shifts: no         # all melee weapons are alike
#   action_table: table.csv   # the game's own Action Table, in place of our stand-in

combatants:
  - name: Marlow
    side: investigators       # the first side listed is the players'
    at: [0, 0]                # meters, unless a unit is written
    stamina: 54               # unconscious at 0
    wound_boxes: 15           # dead when they are full
    luck: 2                   # spent against missiles, up to 2 at a time
    skills: {guns: 60, melee: 45}
    weapons:                  # the first is in hand; `calledshot rules columns` lists the types
      - {name: revolver, type: .38 bullet, skill: guns, ammo: 6}
      - {name: cane, type: club, skill: melee}

  - name: Cultist
    count: 2                  # Cultist 1 and Cultist 2
    side: cult
    at: [45 ft, 0]
    stamina: 40
    luck: 0
    tactics: aggressive       # or careful, or coward
    skills: {melee: 45}
    weapons: [dagger]         # a weapon named for its type needs nothing more
