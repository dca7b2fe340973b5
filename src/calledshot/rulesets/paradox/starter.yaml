# A Paradox encounter. Only `rules`, and a name and a side for each combatant, are required.
name: My encounter
rules: paradox
strict_players: yes       # a player's link cannot break the rules; you always can
difficulty: medium        # the base for every test: simple, routine, light, medium, hard, ...

house_rules:
  # As printed, a head shot is so cheap that no one would ever aim anywhere else.
  vital_shots: hard
  # By the book, four points of dodge make anyone all but impossible to hit.
  dodge_cap: 2
  # The book's optional rules:
  bleeding: false
  knockdown: false
  permanent_damage: false

combatants:
  - name: Ash
    side: heroes
    at: [0, 0]            # meters; a unit works too, as in [20 ft, 0]
    physical: {might: 70, reflexes: 80, endurance: 65}    # 1 to 300; 60 if not given
    skills: {firearms: 60, martial arts: 50, athletics: 45, first aid: 40}
    armor:
      - {style: blouse, type: personal, material: nylon-kevlar}  # or {mark: 6, protects: [1, 2, 3]}
    cover: {name: low wall, protects: [8, 9]}             # 0 is the head, 8 and 9 the legs
    weapons:              # the first is in hand
      - {name: pistol, caliber: 9 mm, barrel: 12 cm, modes: [ss, rf], ammo: 15(cp), spare: 30}
      - knife             # the book's melee and projectile weapons go by name

  - name: Enforcer
    side: gang
    at: [18, 3]
    skills: {firearms: 45}
    tactics: careful      # or aggressive, or coward
    flee: 50%             # the health left at which to run; or hurt, alone, never
    weapons:
      - {name: SMG, mark: 8, range: 5/10/20/40/80, modes: [ss, bf], ammo: 30(cp)}

  - name: Thug
    from: street thug     # from the bestiary; keys given here replace its own
    count: 2              # Thug 1 and Thug 2
    side: gang
    at: [14, -2]
