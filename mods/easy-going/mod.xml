<Mod id="easy-going" version="1.0.0" title="Easy going"
     description="More hearts, lives and knives, and slower enemies."/>
