-- Where the crypt mod's pictures and sounds go, as seen from the sample's assets/.
return "../mods/crypt/assets/crypt/"
