<Mod id="wasps" version="1.0.0" title="Wasps"
     description="Wasps circle over Gull Cove, and dart at whoever comes near."/>
