# An encounter under the modern firearms rules. Only rules, and each name and side, are required.
# Check it with `calledshot check FILE`, and watch it with `calledshot fight FILE`.
name: A new encounter
rules: modern-firearms
strict_players: yes          # a player's link cannot break the rules; you always can
# surprised: crooks          # that side loses the first 15 counts
# house_rules: {short_range: hundredth, reload_counts: 10}

combatants:
  - name: Detective
    side: police
    at: [0, 0]               # meters, unless you write ft
    hit_points: 30
    skills: {pistol: 55, brawling: 40}
    wdb: 5                   # comes off the recoil of each round
    pab: 2                   # comes off concussive damage
    grip: two-handed         # +20
    stance: standing         # +15; kneeling +20, prone +30, mounted +50
    armor: kevlar vest       # or two numbers: stopped/made concussive
    weapons:                 # `calledshot design firearm` works a gun out
      - name: revolver
        skill: pistol
        caliber: .38
        barrel: full pistol  # short, full or long; pistol or rifle
        round: hollow point
        fire: semi-auto      # single, semi-auto, full automatic, submachine gun, machine gun
        velocity: 900 ft/s   # gives the range bands
        ammo: 6
        spare: {hollow point: 12, full metal jacket: 6}

  - name: Crook
    side: crooks
    count: 2
    at: [30 ft, 0]
    skills: {pistol: 45}
    holstered: true          # must draw first
    tactics: aggressive      # or careful, or coward
    weapons:
      - {name: pistol, caliber: 9 mm, barrel: full pistol, velocity: 1150 ft/s, ammo: 15}
