<tileset name="set" tilewidth="8" tileheight="12" margin="1" spacing="1" objectalignment="center" tilerendersize="grid" fillmode="preserve-aspect-fit">
 <tileoffset x="1" y="-2"/>
 <image source="../assets/set@8x8.bmp" trans="000000"/>
 <tile id="0" type="Thing">
  <properties><property name="collision" value="slope_up"/></properties>
  <animation><frame tileid="1" duration="10"/><frame tileid="9" duration="20"/></animation>
 </tile>
 <tile id="1">
  <objectgroup>
   <object x="1" y="1" width="5" height="3" rotation="30"/>
   <object x="0" y="0"><polygon points="0,0 9,2 3,3 1,14"/></object>
   <object x="2" y="2" width="4" height="6"><ellipse/></object>
  </objectgroup>
 </tile>
 <tile id="20" x="2" y="3" width="9" height="20"><image source="../assets/set@8x8.bmp"/></tile>
</tileset>
