<Mod id="crypt" version="1.0.0" title="The Crypt"
     description="A haunted level, souls that mend you, and ghosts for the admiral.">
  <Setting name="ghosts" type="integer" default="1" min="0" max="3" title="Admiral’s ghosts"
           description="How many of his drowned crew a slam can call up."/>
</Mod>
