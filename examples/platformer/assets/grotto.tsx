<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="grotto" tilewidth="16" tileheight="16" tilecount="40" columns="8">
 <image source="grotto.png" width="128" height="80"/>
 <tile id="18" type="ladder"/>
 <tile id="21">
  <properties>
   <property name="light" type="int" value="64"/>
   <property name="light_color" type="color" value="#ff60c0ff"/>
  </properties>
 </tile>
 <tile id="22">
  <properties>
   <property name="light" type="int" value="64"/>
   <property name="light_color" type="color" value="#ffff80c8"/>
  </properties>
 </tile>
 <tile id="23">
  <properties>
   <property name="light" type="int" value="40"/>
   <property name="light_color" type="color" value="#ff50e0b0"/>
  </properties>
 </tile>
 <tile id="24">
  <properties>
   <property name="light" type="int" value="88"/>
   <property name="light_color" type="color" value="#ffffb060"/>
   <property name="light_flicker" type="float" value="0.4"/>
  </properties>
  <animation>
   <frame tileid="24" duration="110"/>
   <frame tileid="25" duration="110"/>
   <frame tileid="26" duration="110"/>
   <frame tileid="27" duration="110"/>
  </animation>
 </tile>
 <tile id="28" type="water">
  <animation>
   <frame tileid="28" duration="180"/>
   <frame tileid="29" duration="180"/>
   <frame tileid="30" duration="180"/>
   <frame tileid="31" duration="180"/>
  </animation>
 </tile>
 <tile id="32">
  <animation>
   <frame tileid="32" duration="60"/>
   <frame tileid="33" duration="60"/>
   <frame tileid="34" duration="60"/>
   <frame tileid="35" duration="60"/>
  </animation>
 </tile>
 <tile id="36" type="water"/>
 <tile id="37">
  <animation>
   <frame tileid="37" duration="450"/>
   <frame tileid="38" duration="450"/>
  </animation>
 </tile>
</tileset>
