<Mod id="armoury" version="1.0.0" title="The Armoury"
     description="A harpoon gun, and a range to try it on. Harpoons make footholds, and crack shells.">
  <Action name="harpoon" keys="V L" buttons="y"/>
  <Setting name="shell" type="integer" default="3" min="1" max="5" title="Admiral’s shell"
           description="How many harpoons it takes to crack it."/>
</Mod>
