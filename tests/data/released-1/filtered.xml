<?xml version="1.0"?>
<DataProfile xmlns:xsd="http://www.w3.org/2001/XMLSchema" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xmlns="http://schemas.microsoft.com/sqlserver/2008/DataDebugger/">
  <ProfileVersion>1.0</ProfileVersion>
  <DataSources>
    <DtsDataSource ID="{64326BDB-589B-540D-BEEC-012B7E642474}" Name="orders_1.csv">
      <DtsConnectionManagerID>orders_1.csv</DtsConnectionManagerID>
    </DtsDataSource>
  </DataSources>
  <DataProfileInput>
    <ProfileMode>Exact</ProfileMode>
    <Timeout>0</Timeout>
    <Requests>
      <ColumnNullRatioProfileRequest ID="NullRatioReq">
        <DataSourceID>{64326BDB-589B-540D-BEEC-012B7E642474}</DataSourceID>
        <Table Schema="" Table="orders_1.csv"/>
        <Column IsWildCard="true"/>
      </ColumnNullRatioProfileRequest>
    </Requests>
  </DataProfileInput>
  <DataProfileOutput>
    <Profiles>
      <ColumnNullRatioProfile ProfileRequestID="NullRatioReq" IsExact="true">
        <DataSourceID>{64326BDB-589B-540D-BEEC-012B7E642474}</DataSourceID>
        <Table DataSource="" Database="orders_1.csv" Schema="" Table="orders_1.csv" RowCount="20"/>
        <Column Name="id" SqlDbType="BigInt" MaxLength="0" Precision="19" Scale="0" LCID="-1" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <NullCount>0</NullCount>
      </ColumnNullRatioProfile>
      <ColumnNullRatioProfile ProfileRequestID="NullRatioReq" IsExact="true">
        <DataSourceID>{64326BDB-589B-540D-BEEC-012B7E642474}</DataSourceID>
        <Table DataSource="" Database="orders_1.csv" Schema="" Table="orders_1.csv" RowCount="20"/>
        <Column Name="vendor" SqlDbType="NVarChar" MaxLength="-1" Precision="255" Scale="255" LCID="1033" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <NullCount>0</NullCount>
      </ColumnNullRatioProfile>
      <ColumnNullRatioProfile ProfileRequestID="NullRatioReq" IsExact="true">
        <DataSourceID>{64326BDB-589B-540D-BEEC-012B7E642474}</DataSourceID>
        <Table DataSource="" Database="orders_1.csv" Schema="" Table="orders_1.csv" RowCount="20"/>
        <Column Name="email" SqlDbType="NVarChar" MaxLength="-1" Precision="255" Scale="255" LCID="1033" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <NullCount>0</NullCount>
      </ColumnNullRatioProfile>
      <ColumnNullRatioProfile ProfileRequestID="NullRatioReq" IsExact="true">
        <DataSourceID>{64326BDB-589B-540D-BEEC-012B7E642474}</DataSourceID>
        <Table DataSource="" Database="orders_1.csv" Schema="" Table="orders_1.csv" RowCount="20"/>
        <Column Name="paid" SqlDbType="Decimal" MaxLength="0" Precision="4" Scale="2" LCID="-1" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <NullCount>0</NullCount>
      </ColumnNullRatioProfile>
      <ColumnNullRatioProfile ProfileRequestID="NullRatioReq" IsExact="true">
        <DataSourceID>{64326BDB-589B-540D-BEEC-012B7E642474}</DataSourceID>
        <Table DataSource="" Database="orders_1.csv" Schema="" Table="orders_1.csv" RowCount="20"/>
        <Column Name="due" SqlDbType="Decimal" MaxLength="0" Precision="4" Scale="2" LCID="-1" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <NullCount>0</NullCount>
      </ColumnNullRatioProfile>
      <ColumnNullRatioProfile ProfileRequestID="NullRatioReq" IsExact="true">
        <DataSourceID>{64326BDB-589B-540D-BEEC-012B7E642474}</DataSourceID>
        <Table DataSource="" Database="orders_1.csv" Schema="" Table="orders_1.csv" RowCount="20"/>
        <Column Name="day" SqlDbType="Date" MaxLength="0" Precision="255" Scale="255" LCID="-1" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <NullCount>0</NullCount>
      </ColumnNullRatioProfile>
      <ColumnNullRatioProfile ProfileRequestID="NullRatioReq" IsExact="true">
        <DataSourceID>{64326BDB-589B-540D-BEEC-012B7E642474}</DataSourceID>
        <Table DataSource="" Database="orders_1.csv" Schema="" Table="orders_1.csv" RowCount="20"/>
        <Column Name="zip" SqlDbType="NVarChar" MaxLength="-1" Precision="255" Scale="255" LCID="1033" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <NullCount>0</NullCount>
      </ColumnNullRatioProfile>
      <ColumnNullRatioProfile ProfileRequestID="NullRatioReq" IsExact="true">
        <DataSourceID>{64326BDB-589B-540D-BEEC-012B7E642474}</DataSourceID>
        <Table DataSource="" Database="orders_1.csv" Schema="" Table="orders_1.csv" RowCount="20"/>
        <Column Name="city" SqlDbType="NVarChar" MaxLength="-1" Precision="255" Scale="255" LCID="1033" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <NullCount>0</NullCount>
      </ColumnNullRatioProfile>
    </Profiles>
  </DataProfileOutput>
  <Report xmlns="urn:data-profiling-workbench:report" FormatVersion="1" Started="2027-01-01T04:41:11.562+00:00" Seconds="0.36" RunId="c063587b1d5a493389905fb9800ee179">
    <Tables>
      <TableReport Rows="20" Database="orders_1.csv" Engine="memory" EngineReason="Read once and counted in memory, as it fits in 4 GB.">
        <Table Name="orders_1.csv"/>
        <Columns>
          <Column Name="id" Kind="integer" TypeName="integer" Written="true"/>
          <Column Name="vendor" Kind="text" TypeName="text" Written="true"/>
          <Column Name="email" Kind="text" TypeName="text" Written="true"/>
          <Column Name="paid" Kind="decimal" TypeName="decimal(4,2)" Precision="4" Scale="2" Written="true"/>
          <Column Name="due" Kind="decimal" TypeName="decimal(4,2)" Precision="4" Scale="2" Written="true"/>
          <Column Name="day" Kind="date" TypeName="date" Written="true" Spelling="dd.MM.yyyy"/>
          <Column Name="zip" Kind="text" TypeName="text" Written="true"/>
          <Column Name="city" Kind="text" TypeName="text" Written="true"/>
        </Columns>
        <Results>
          <NullRatio Request="NullRatioReq" Rows="20" Nulls="0">
            <Columns>
              <Item Value="id"/>
            </Columns>
          </NullRatio>
          <NullRatio Request="NullRatioReq" Rows="20" Nulls="0" Blanks="0">
            <Columns>
              <Item Value="vendor"/>
            </Columns>
          </NullRatio>
          <NullRatio Request="NullRatioReq" Rows="20" Nulls="0" Blanks="0">
            <Columns>
              <Item Value="email"/>
            </Columns>
          </NullRatio>
          <NullRatio Request="NullRatioReq" Rows="20" Nulls="0">
            <Columns>
              <Item Value="paid"/>
            </Columns>
          </NullRatio>
          <NullRatio Request="NullRatioReq" Rows="20" Nulls="0">
            <Columns>
              <Item Value="due"/>
            </Columns>
          </NullRatio>
          <NullRatio Request="NullRatioReq" Rows="20" Nulls="0">
            <Columns>
              <Item Value="day"/>
            </Columns>
          </NullRatio>
          <NullRatio Request="NullRatioReq" Rows="20" Nulls="0" Blanks="0">
            <Columns>
              <Item Value="zip"/>
            </Columns>
          </NullRatio>
          <NullRatio Request="NullRatioReq" Rows="20" Nulls="0" Blanks="0">
            <Columns>
              <Item Value="city"/>
            </Columns>
          </NullRatio>
        </Results>
        <Messages>
          <Message Level="note" Text="Read as notes under the table: 1 record, from line 45 (--keep-notes)."/>
        </Messages>
        <Receipt Format="text" Encoding="utf-8" Separator="semicolon" HeaderRow="3" HeaderRows="1" Above="2" Header="1" Data="40" Empty="1" Below="1">
          <Lines>
            <Line Number="1" Role="above" Text="Weekly orders"/>
            <Line Number="3" Role="header" Text="id;vendor;email;paid;due;day;zip;city"/>
            <Line Number="45" Role="below" Text="Source: the shop"/>
          </Lines>
        </Receipt>
        <Storage Changed="2027-01-01T04:41:09+00:00" ChangedBy="the file's time" Size="2374" SizeOf="the file"/>
      </TableReport>
    </Tables>
    <Plan>
      <Source Kind="file" Location="/data/shop/orders_1.csv" Name="orders_1.csv"/>
      <Tables>
        <TableChoice>
          <Table Name="orders_1.csv"/>
        </TableChoice>
      </Tables>
      <Requests>
        <Request Id="NullRatioReq" Profile="null-ratio"/>
      </Requests>
      <Scope Where="id &lt; 20"/>
    </Plan>
  </Report>
</DataProfile>
