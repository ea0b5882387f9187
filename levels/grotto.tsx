<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="grotto" tilewidth="16" tileheight="16" tilecount="48" columns="8">
 <image source="../assets/tiles/grotto@16x16.png" width="128" height="96"/>
 <tile id="0"><properties><property name="collision" value="solid"/></properties></tile>
 <tile id="1"><properties><property name="collision" value="solid"/></properties></tile>
 <tile id="2"><properties><property name="collision" value="solid"/></properties></tile>
 <tile id="3"><properties><property name="collision" value="solid"/></properties></tile>
 <tile id="4"><properties><property name="collision" value="solid"/></properties></tile>
 <tile id="5"><properties><property name="collision" value="solid"/></properties></tile>
 <tile id="6"><properties><property name="collision" value="solid"/></properties></tile>
 <tile id="7"><properties><property name="collision" value="solid"/></properties></tile>
 <tile id="8"><properties><property name="collision" value="solid"/></properties></tile>
 <tile id="9"><properties><property name="collision" value="solid"/></properties></tile>
 <tile id="10"><properties><property name="collision" value="solid"/></properties></tile>
 <tile id="11"><properties><property name="collision" value="solid"/></properties></tile>
 <tile id="12"><properties><property name="collision" value="solid"/></properties></tile>
 <tile id="13"><properties><property name="collision" value="solid"/></properties></tile>
 <tile id="14"><properties><property name="collision" value="solid"/></properties></tile>
 <tile id="15"><properties><property name="collision" value="solid"/></properties></tile>
 <tile id="16"><properties><property name="collision" value="one_way"/></properties></tile>
 <tile id="17"><properties><property name="collision" value="ladder"/></properties></tile>
 <tile id="18"><properties><property name="collision" value="deadly"/></properties></tile>
 <tile id="19"><properties><property name="collision" value="slope_up"/></properties></tile>
 <tile id="20"><properties><property name="collision" value="slope_down"/></properties></tile>
 <tile id="21"><properties><property name="collision" value="solid"/></properties></tile>
 <tile id="22"><properties><property name="collision" value="solid"/></properties></tile>
 <tile id="23"><properties><property name="collision" value="ladder"/></properties></tile>
 <tile id="24"><properties><property name="collision" value="solid"/></properties></tile>
 <tile id="25"><properties><property name="collision" value="solid"/></properties></tile>
 <tile id="26"><properties><property name="collision" value="solid"/></properties></tile>
 <tile id="27"><properties><property name="collision" value="solid"/></properties></tile>
 <tile id="28"><properties><property name="collision" value="solid"/></properties></tile>
 <tile id="29"><properties><property name="collision" value="solid"/></properties></tile>
 <tile id="30"><properties><property name="collision" value="solid"/></properties></tile>
 <tile id="31"><properties><property name="collision" value="solid"/></properties></tile>
 <wangsets>
  <wangset name="Rock" type="edge" tile="-1">
   <wangcolor name="Rock" color="#8c48a8" tile="-1" probability="1"/>
   <wangtile tileid="1" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="2" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="3" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="4" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="5" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="6" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="7" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="8" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="9" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="10" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="11" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="12" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="13" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="14" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="15" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="24" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="25" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="26" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="27" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="28" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="29" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="30" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="31" wangid="1,0,1,0,1,0,1,0"/>
  </wangset>
 </wangsets>
</tileset>
