<?xml version="1.0"?>
<DataProfile xmlns:xsd="http://www.w3.org/2001/XMLSchema" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xmlns="http://schemas.microsoft.com/sqlserver/2008/DataDebugger/">
  <ProfileVersion>1.0</ProfileVersion>
  <DataSources>
    <DtsDataSource ID="{60719C35-72AF-5A6A-B4D6-082E928F86E2}" Name="people.csv">
      <DtsConnectionManagerID>people.csv</DtsConnectionManagerID>
    </DtsDataSource>
  </DataSources>
  <DataProfileInput>
    <ProfileMode>Exact</ProfileMode>
    <Timeout>0</Timeout>
    <Requests>
      <CandidateKeyProfileRequest ID="KeyReq">
        <DataSourceID>{60719C35-72AF-5A6A-B4D6-082E928F86E2}</DataSourceID>
        <Table Schema="" Table="people.csv"/>
        <KeyColumns>
          <Column IsWildCard="false" ColumnName="zip"/>
        </KeyColumns>
        <ThresholdSetting>None</ThresholdSetting>
        <KeyStrengthThreshold>0.95</KeyStrengthThreshold>
        <VerifyOutputInFastMode>false</VerifyOutputInFastMode>
        <MaxNumberOfViolations>100</MaxNumberOfViolations>
      </CandidateKeyProfileRequest>
      <FunctionalDependencyProfileRequest ID="FDReq">
        <DataSourceID>{60719C35-72AF-5A6A-B4D6-082E928F86E2}</DataSourceID>
        <Table Schema="" Table="people.csv"/>
        <DeterminantColumns>
          <Column IsWildCard="false" ColumnName="zip"/>
        </DeterminantColumns>
        <DependentColumn IsWildCard="false" ColumnName="city"/>
        <ThresholdSetting>None</ThresholdSetting>
        <FDStrengthThreshold>0.95</FDStrengthThreshold>
        <VerifyOutputInFastMode>false</VerifyOutputInFastMode>
        <MaxNumberOfViolations>100</MaxNumberOfViolations>
      </FunctionalDependencyProfileRequest>
      <ColumnNullRatioProfileRequest ID="NullRatioReq">
        <DataSourceID>{60719C35-72AF-5A6A-B4D6-082E928F86E2}</DataSourceID>
        <Table Schema="" Table="people.csv"/>
        <Column IsWildCard="true"/>
      </ColumnNullRatioProfileRequest>
      <ColumnLengthDistributionProfileRequest ID="LengthDistReq">
        <DataSourceID>{60719C35-72AF-5A6A-B4D6-082E928F86E2}</DataSourceID>
        <Table Schema="" Table="people.csv"/>
        <Column IsWildCard="true"/>
        <IgnoreLeadingSpace>false</IgnoreLeadingSpace>
        <IgnoreTrailingSpace>true</IgnoreTrailingSpace>
      </ColumnLengthDistributionProfileRequest>
      <ColumnValueDistributionProfileRequest ID="ValueDistReq">
        <DataSourceID>{60719C35-72AF-5A6A-B4D6-082E928F86E2}</DataSourceID>
        <Table Schema="" Table="people.csv"/>
        <Column IsWildCard="true"/>
        <Option>FrequentValues</Option>
        <FrequentValueThreshold>0.001</FrequentValueThreshold>
      </ColumnValueDistributionProfileRequest>
      <ColumnStatisticsProfileRequest ID="StatisticsReq">
        <DataSourceID>{60719C35-72AF-5A6A-B4D6-082E928F86E2}</DataSourceID>
        <Table Schema="" Table="people.csv"/>
        <Column IsWildCard="true"/>
      </ColumnStatisticsProfileRequest>
      <ColumnPatternProfileRequest ID="PatternReq">
        <DataSourceID>{60719C35-72AF-5A6A-B4D6-082E928F86E2}</DataSourceID>
        <Table Schema="" Table="people.csv"/>
        <Column IsWildCard="true"/>
        <MaxNumberOfPatterns>10</MaxNumberOfPatterns>
        <PercentageDataCoverageDesired>95</PercentageDataCoverageDesired>
        <CaseSensitive>false</CaseSensitive>
        <Delimiters> \t\r\n</Delimiters>
        <Symbols>,.;:-"'`~=&amp;/\\@!?()&lt;&gt;[]{}|#*^%</Symbols>
        <TagTableName/>
      </ColumnPatternProfileRequest>
      <CandidateKeyProfileRequest ID="KeyReq1">
        <DataSourceID>{60719C35-72AF-5A6A-B4D6-082E928F86E2}</DataSourceID>
        <Table Schema="" Table="people.csv"/>
        <KeyColumns>
          <Column IsWildCard="true"/>
        </KeyColumns>
        <ThresholdSetting>Specified</ThresholdSetting>
        <KeyStrengthThreshold>0.95</KeyStrengthThreshold>
        <VerifyOutputInFastMode>false</VerifyOutputInFastMode>
        <MaxNumberOfViolations>100</MaxNumberOfViolations>
      </CandidateKeyProfileRequest>
      <FunctionalDependencyProfileRequest ID="FDReq1">
        <DataSourceID>{60719C35-72AF-5A6A-B4D6-082E928F86E2}</DataSourceID>
        <Table Schema="" Table="people.csv"/>
        <DeterminantColumns>
          <Column IsWildCard="true"/>
        </DeterminantColumns>
        <DependentColumn IsWildCard="true"/>
        <ThresholdSetting>Specified</ThresholdSetting>
        <FDStrengthThreshold>0.95</FDStrengthThreshold>
        <VerifyOutputInFastMode>false</VerifyOutputInFastMode>
        <MaxNumberOfViolations>100</MaxNumberOfViolations>
      </FunctionalDependencyProfileRequest>
    </Requests>
  </DataProfileInput>
  <DataProfileOutput>
    <Profiles>
      <CandidateKeyProfile ProfileRequestID="KeyReq" IsExact="true">
        <DataSourceID>{60719C35-72AF-5A6A-B4D6-082E928F86E2}</DataSourceID>
        <Table DataSource="" Database="people.csv" Schema="" Table="people.csv" RowCount="5"/>
        <KeyColumns>
          <Column Name="zip" SqlDbType="NVarChar" MaxLength="-1" Precision="255" Scale="255" LCID="1033" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        </KeyColumns>
        <IsExactKey>false</IsExactKey>
        <KeyStrength>0.4</KeyStrength>
        <KeyViolations>
          <MultiColumnValueDistributionItem>
            <ColumnValues>
              <ColumnValue>0150</ColumnValue>
            </ColumnValues>
            <Count>3</Count>
          </MultiColumnValueDistributionItem>
          <MultiColumnValueDistributionItem>
            <ColumnValues>
              <ColumnValue>5003</ColumnValue>
            </ColumnValues>
            <Count>2</Count>
          </MultiColumnValueDistributionItem>
        </KeyViolations>
      </CandidateKeyProfile>
      <FunctionalDependencyProfile ProfileRequestID="FDReq" IsExact="true">
        <DataSourceID>{60719C35-72AF-5A6A-B4D6-082E928F86E2}</DataSourceID>
        <Table DataSource="" Database="people.csv" Schema="" Table="people.csv" RowCount="5"/>
        <DeterminantColumns>
          <Column Name="zip" SqlDbType="NVarChar" MaxLength="-1" Precision="255" Scale="255" LCID="1033" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        </DeterminantColumns>
        <DependentColumn Name="city" SqlDbType="NVarChar" MaxLength="-1" Precision="255" Scale="255" LCID="1033" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <IsExactFD>false</IsExactFD>
        <FDStrength>0.8</FDStrength>
        <FDViolations>
          <FDViolationItem>
            <DeterminantValues>
              <ColumnValue>0150</ColumnValue>
            </DeterminantValues>
            <DependentValue>Oslo </DependentValue>
            <SupportCount>2</SupportCount>
            <ViolationCount>1</ViolationCount>
          </FDViolationItem>
        </FDViolations>
      </FunctionalDependencyProfile>
      <ColumnNullRatioProfile ProfileRequestID="NullRatioReq" IsExact="true">
        <DataSourceID>{60719C35-72AF-5A6A-B4D6-082E928F86E2}</DataSourceID>
        <Table DataSource="" Database="people.csv" Schema="" Table="people.csv" RowCount="5"/>
        <Column Name="id" SqlDbType="BigInt" MaxLength="0" Precision="19" Scale="0" LCID="-1" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <NullCount>0</NullCount>
      </ColumnNullRatioProfile>
      <ColumnNullRatioProfile ProfileRequestID="NullRatioReq" IsExact="true">
        <DataSourceID>{60719C35-72AF-5A6A-B4D6-082E928F86E2}</DataSourceID>
        <Table DataSource="" Database="people.csv" Schema="" Table="people.csv" RowCount="5"/>
        <Column Name="city" SqlDbType="NVarChar" MaxLength="-1" Precision="255" Scale="255" LCID="1033" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <NullCount>1</NullCount>
      </ColumnNullRatioProfile>
      <ColumnNullRatioProfile ProfileRequestID="NullRatioReq" IsExact="true">
        <DataSourceID>{60719C35-72AF-5A6A-B4D6-082E928F86E2}</DataSourceID>
        <Table DataSource="" Database="people.csv" Schema="" Table="people.csv" RowCount="5"/>
        <Column Name="zip" SqlDbType="NVarChar" MaxLength="-1" Precision="255" Scale="255" LCID="1033" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <NullCount>0</NullCount>
      </ColumnNullRatioProfile>
      <ColumnNullRatioProfile ProfileRequestID="NullRatioReq" IsExact="true">
        <DataSourceID>{60719C35-72AF-5A6A-B4D6-082E928F86E2}</DataSourceID>
        <Table DataSource="" Database="people.csv" Schema="" Table="people.csv" RowCount="5"/>
        <Column Name="born" SqlDbType="Date" MaxLength="0" Precision="255" Scale="255" LCID="-1" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <NullCount>1</NullCount>
      </ColumnNullRatioProfile>
      <ColumnNullRatioProfile ProfileRequestID="NullRatioReq" IsExact="true">
        <DataSourceID>{60719C35-72AF-5A6A-B4D6-082E928F86E2}</DataSourceID>
        <Table DataSource="" Database="people.csv" Schema="" Table="people.csv" RowCount="5"/>
        <Column Name="amount" SqlDbType="NVarChar" MaxLength="-1" Precision="255" Scale="255" LCID="1033" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <NullCount>0</NullCount>
      </ColumnNullRatioProfile>
      <ColumnLengthDistributionProfile ProfileRequestID="LengthDistReq" IsExact="true">
        <DataSourceID>{60719C35-72AF-5A6A-B4D6-082E928F86E2}</DataSourceID>
        <Table DataSource="" Database="people.csv" Schema="" Table="people.csv" RowCount="5"/>
        <Column Name="id" SqlDbType="BigInt" MaxLength="0" Precision="19" Scale="0" LCID="-1" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <IgnoreLeadingSpace>false</IgnoreLeadingSpace>
        <IgnoreTrailingSpace>true</IgnoreTrailingSpace>
        <MinLength>1</MinLength>
        <MaxLength>1</MaxLength>
        <LengthDistribution>
          <LengthDistributionItem>
            <Length>1</Length>
            <Count>5</Count>
          </LengthDistributionItem>
        </LengthDistribution>
      </ColumnLengthDistributionProfile>
      <ColumnLengthDistributionProfile ProfileRequestID="LengthDistReq" IsExact="true">
        <DataSourceID>{60719C35-72AF-5A6A-B4D6-082E928F86E2}</DataSourceID>
        <Table DataSource="" Database="people.csv" Schema="" Table="people.csv" RowCount="5"/>
        <Column Name="city" SqlDbType="NVarChar" MaxLength="-1" Precision="255" Scale="255" LCID="1033" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <IgnoreLeadingSpace>false</IgnoreLeadingSpace>
        <IgnoreTrailingSpace>true</IgnoreTrailingSpace>
        <MinLength>4</MinLength>
        <MaxLength>6</MaxLength>
        <LengthDistribution>
          <LengthDistributionItem>
            <Length>4</Length>
            <Count>2</Count>
          </LengthDistributionItem>
          <LengthDistributionItem>
            <Length>6</Length>
            <Count>2</Count>
          </LengthDistributionItem>
        </LengthDistribution>
      </ColumnLengthDistributionProfile>
      <ColumnLengthDistributionProfile ProfileRequestID="LengthDistReq" IsExact="true">
        <DataSourceID>{60719C35-72AF-5A6A-B4D6-082E928F86E2}</DataSourceID>
        <Table DataSource="" Database="people.csv" Schema="" Table="people.csv" RowCount="5"/>
        <Column Name="zip" SqlDbType="NVarChar" MaxLength="-1" Precision="255" Scale="255" LCID="1033" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <IgnoreLeadingSpace>false</IgnoreLeadingSpace>
        <IgnoreTrailingSpace>true</IgnoreTrailingSpace>
        <MinLength>4</MinLength>
        <MaxLength>4</MaxLength>
        <LengthDistribution>
          <LengthDistributionItem>
            <Length>4</Length>
            <Count>5</Count>
          </LengthDistributionItem>
        </LengthDistribution>
      </ColumnLengthDistributionProfile>
      <ColumnLengthDistributionProfile ProfileRequestID="LengthDistReq" IsExact="true">
        <DataSourceID>{60719C35-72AF-5A6A-B4D6-082E928F86E2}</DataSourceID>
        <Table DataSource="" Database="people.csv" Schema="" Table="people.csv" RowCount="5"/>
        <Column Name="born" SqlDbType="Date" MaxLength="0" Precision="255" Scale="255" LCID="-1" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <IgnoreLeadingSpace>false</IgnoreLeadingSpace>
        <IgnoreTrailingSpace>true</IgnoreTrailingSpace>
        <MinLength>10</MinLength>
        <MaxLength>10</MaxLength>
        <LengthDistribution>
          <LengthDistributionItem>
            <Length>10</Length>
            <Count>4</Count>
          </LengthDistributionItem>
        </LengthDistribution>
      </ColumnLengthDistributionProfile>
      <ColumnLengthDistributionProfile ProfileRequestID="LengthDistReq" IsExact="true">
        <DataSourceID>{60719C35-72AF-5A6A-B4D6-082E928F86E2}</DataSourceID>
        <Table DataSource="" Database="people.csv" Schema="" Table="people.csv" RowCount="5"/>
        <Column Name="amount" SqlDbType="NVarChar" MaxLength="-1" Precision="255" Scale="255" LCID="1033" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <IgnoreLeadingSpace>false</IgnoreLeadingSpace>
        <IgnoreTrailingSpace>true</IgnoreTrailingSpace>
        <MinLength>1</MinLength>
        <MaxLength>4</MaxLength>
        <LengthDistribution>
          <LengthDistributionItem>
            <Length>1</Length>
            <Count>2</Count>
          </LengthDistributionItem>
          <LengthDistributionItem>
            <Length>3</Length>
            <Count>1</Count>
          </LengthDistributionItem>
          <LengthDistributionItem>
            <Length>4</Length>
            <Count>2</Count>
          </LengthDistributionItem>
        </LengthDistribution>
      </ColumnLengthDistributionProfile>
      <ColumnValueDistributionProfile ProfileRequestID="ValueDistReq" IsExact="true">
        <DataSourceID>{60719C35-72AF-5A6A-B4D6-082E928F86E2}</DataSourceID>
        <Table DataSource="" Database="people.csv" Schema="" Table="people.csv" RowCount="5"/>
        <Column Name="id" SqlDbType="BigInt" MaxLength="0" Precision="19" Scale="0" LCID="-1" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <NumberOfDistinctValues>5</NumberOfDistinctValues>
        <ValueDistribution>
          <ValueDistributionItem>
            <Value>1</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>2</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>3</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>4</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>5</Value>
            <Count>1</Count>
          </ValueDistributionItem>
        </ValueDistribution>
      </ColumnValueDistributionProfile>
      <ColumnValueDistributionProfile ProfileRequestID="ValueDistReq" IsExact="true">
        <DataSourceID>{60719C35-72AF-5A6A-B4D6-082E928F86E2}</DataSourceID>
        <Table DataSource="" Database="people.csv" Schema="" Table="people.csv" RowCount="5"/>
        <Column Name="city" SqlDbType="NVarChar" MaxLength="-1" Precision="255" Scale="255" LCID="1033" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <NumberOfDistinctValues>2</NumberOfDistinctValues>
        <ValueDistribution>
          <ValueDistributionItem>
            <Value>Bergen</Value>
            <Count>2</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>Oslo </Value>
            <Count>2</Count>
          </ValueDistributionItem>
        </ValueDistribution>
      </ColumnValueDistributionProfile>
      <ColumnValueDistributionProfile ProfileRequestID="ValueDistReq" IsExact="true">
        <DataSourceID>{60719C35-72AF-5A6A-B4D6-082E928F86E2}</DataSourceID>
        <Table DataSource="" Database="people.csv" Schema="" Table="people.csv" RowCount="5"/>
        <Column Name="zip" SqlDbType="NVarChar" MaxLength="-1" Precision="255" Scale="255" LCID="1033" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <NumberOfDistinctValues>2</NumberOfDistinctValues>
        <ValueDistribution>
          <ValueDistributionItem>
            <Value>0150</Value>
            <Count>3</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>5003</Value>
            <Count>2</Count>
          </ValueDistributionItem>
        </ValueDistribution>
      </ColumnValueDistributionProfile>
      <ColumnValueDistributionProfile ProfileRequestID="ValueDistReq" IsExact="true">
        <DataSourceID>{60719C35-72AF-5A6A-B4D6-082E928F86E2}</DataSourceID>
        <Table DataSource="" Database="people.csv" Schema="" Table="people.csv" RowCount="5"/>
        <Column Name="born" SqlDbType="Date" MaxLength="0" Precision="255" Scale="255" LCID="-1" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <NumberOfDistinctValues>3</NumberOfDistinctValues>
        <ValueDistribution>
          <ValueDistributionItem>
            <Value>1970-01-01T00:00:00.0000000</Value>
            <Count>2</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>1985-12-31T00:00:00.0000000</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>1990-01-02T00:00:00.0000000</Value>
            <Count>1</Count>
          </ValueDistributionItem>
        </ValueDistribution>
      </ColumnValueDistributionProfile>
      <ColumnValueDistributionProfile ProfileRequestID="ValueDistReq" IsExact="true">
        <DataSourceID>{60719C35-72AF-5A6A-B4D6-082E928F86E2}</DataSourceID>
        <Table DataSource="" Database="people.csv" Schema="" Table="people.csv" RowCount="5"/>
        <Column Name="amount" SqlDbType="NVarChar" MaxLength="-1" Precision="255" Scale="255" LCID="1033" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <NumberOfDistinctValues>4</NumberOfDistinctValues>
        <ValueDistribution>
          <ValueDistributionItem>
            <Value>4</Value>
            <Count>2</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>1.50</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>2.25</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>n/a</Value>
            <Count>1</Count>
          </ValueDistributionItem>
        </ValueDistribution>
      </ColumnValueDistributionProfile>
      <ColumnStatisticsProfile ProfileRequestID="StatisticsReq" IsExact="true">
        <DataSourceID>{60719C35-72AF-5A6A-B4D6-082E928F86E2}</DataSourceID>
        <Table DataSource="" Database="people.csv" Schema="" Table="people.csv" RowCount="5"/>
        <Column Name="id" SqlDbType="BigInt" MaxLength="0" Precision="19" Scale="0" LCID="-1" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <MinValue>1</MinValue>
        <MaxValue>5</MaxValue>
        <Mean>3</Mean>
        <StdDev>1.4142135623731</StdDev>
      </ColumnStatisticsProfile>
      <ColumnStatisticsProfile ProfileRequestID="StatisticsReq" IsExact="true">
        <DataSourceID>{60719C35-72AF-5A6A-B4D6-082E928F86E2}</DataSourceID>
        <Table DataSource="" Database="people.csv" Schema="" Table="people.csv" RowCount="5"/>
        <Column Name="born" SqlDbType="Date" MaxLength="0" Precision="255" Scale="255" LCID="-1" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <MinValue>1970-01-01T00:00:00.0000000</MinValue>
        <MaxValue>1990-01-02T00:00:00.0000000</MaxValue>
      </ColumnStatisticsProfile>
      <ColumnStatisticsProfile ProfileRequestID="StatisticsReq" IsExact="true">
        <DataSourceID>{60719C35-72AF-5A6A-B4D6-082E928F86E2}</DataSourceID>
        <Table DataSource="" Database="people.csv" Schema="" Table="people.csv" RowCount="5"/>
        <Column Name="amount" SqlDbType="NVarChar" MaxLength="-1" Precision="255" Scale="255" LCID="1033" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <MinValue>1.50</MinValue>
        <MaxValue>4.00</MaxValue>
        <Mean>2.9375</Mean>
        <StdDev>1.09508846674595</StdDev>
      </ColumnStatisticsProfile>
      <ColumnPatternProfile ProfileRequestID="PatternReq" IsExact="true">
        <DataSourceID>{60719C35-72AF-5A6A-B4D6-082E928F86E2}</DataSourceID>
        <Table DataSource="" Database="people.csv" Schema="" Table="people.csv" RowCount="5"/>
        <Column Name="id" SqlDbType="BigInt" MaxLength="0" Precision="19" Scale="0" LCID="-1" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <TopRegexPatterns>
          <PatternDistributionItem>
            <RegexText>\d</RegexText>
            <Frequency>100</Frequency>
          </PatternDistributionItem>
        </TopRegexPatterns>
      </ColumnPatternProfile>
      <ColumnPatternProfile ProfileRequestID="PatternReq" IsExact="true">
        <DataSourceID>{60719C35-72AF-5A6A-B4D6-082E928F86E2}</DataSourceID>
        <Table DataSource="" Database="people.csv" Schema="" Table="people.csv" RowCount="5"/>
        <Column Name="city" SqlDbType="NVarChar" MaxLength="-1" Precision="255" Scale="255" LCID="1033" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <TopRegexPatterns>
          <PatternDistributionItem>
            <RegexText>\p{L}{6}</RegexText>
            <Frequency>50</Frequency>
          </PatternDistributionItem>
          <PatternDistributionItem>
            <RegexText>\p{L}{4} </RegexText>
            <Frequency>50</Frequency>
          </PatternDistributionItem>
        </TopRegexPatterns>
      </ColumnPatternProfile>
      <ColumnPatternProfile ProfileRequestID="PatternReq" IsExact="true">
        <DataSourceID>{60719C35-72AF-5A6A-B4D6-082E928F86E2}</DataSourceID>
        <Table DataSource="" Database="people.csv" Schema="" Table="people.csv" RowCount="5"/>
        <Column Name="zip" SqlDbType="NVarChar" MaxLength="-1" Precision="255" Scale="255" LCID="1033" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <TopRegexPatterns>
          <PatternDistributionItem>
            <RegexText>\d{4}</RegexText>
            <Frequency>100</Frequency>
          </PatternDistributionItem>
        </TopRegexPatterns>
      </ColumnPatternProfile>
      <ColumnPatternProfile ProfileRequestID="PatternReq" IsExact="true">
        <DataSourceID>{60719C35-72AF-5A6A-B4D6-082E928F86E2}</DataSourceID>
        <Table DataSource="" Database="people.csv" Schema="" Table="people.csv" RowCount="5"/>
        <Column Name="born" SqlDbType="Date" MaxLength="0" Precision="255" Scale="255" LCID="-1" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <TopRegexPatterns>
          <PatternDistributionItem>
            <RegexText>\d{4}-\d{2}-\d{2}</RegexText>
            <Frequency>100</Frequency>
          </PatternDistributionItem>
        </TopRegexPatterns>
      </ColumnPatternProfile>
      <ColumnPatternProfile ProfileRequestID="PatternReq" IsExact="true">
        <DataSourceID>{60719C35-72AF-5A6A-B4D6-082E928F86E2}</DataSourceID>
        <Table DataSource="" Database="people.csv" Schema="" Table="people.csv" RowCount="5"/>
        <Column Name="amount" SqlDbType="NVarChar" MaxLength="-1" Precision="255" Scale="255" LCID="1033" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <TopRegexPatterns>
          <PatternDistributionItem>
            <RegexText>\d</RegexText>
            <Frequency>40</Frequency>
          </PatternDistributionItem>
          <PatternDistributionItem>
            <RegexText>\d\.\d{2}</RegexText>
            <Frequency>40</Frequency>
          </PatternDistributionItem>
          <PatternDistributionItem>
            <RegexText>\p{L}/\p{L}</RegexText>
            <Frequency>20</Frequency>
          </PatternDistributionItem>
        </TopRegexPatterns>
      </ColumnPatternProfile>
      <CandidateKeyProfile ProfileRequestID="KeyReq1" IsExact="true">
        <DataSourceID>{60719C35-72AF-5A6A-B4D6-082E928F86E2}</DataSourceID>
        <Table DataSource="" Database="people.csv" Schema="" Table="people.csv" RowCount="5"/>
        <KeyColumns>
          <Column Name="id" SqlDbType="BigInt" MaxLength="0" Precision="19" Scale="0" LCID="-1" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        </KeyColumns>
        <IsExactKey>true</IsExactKey>
      </CandidateKeyProfile>
      <FunctionalDependencyProfile ProfileRequestID="FDReq1" IsExact="true">
        <DataSourceID>{60719C35-72AF-5A6A-B4D6-082E928F86E2}</DataSourceID>
        <Table DataSource="" Database="people.csv" Schema="" Table="people.csv" RowCount="5"/>
        <DeterminantColumns>
          <Column Name="city" SqlDbType="NVarChar" MaxLength="-1" Precision="255" Scale="255" LCID="1033" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        </DeterminantColumns>
        <DependentColumn Name="zip" SqlDbType="NVarChar" MaxLength="-1" Precision="255" Scale="255" LCID="1033" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <IsExactFD>true</IsExactFD>
      </FunctionalDependencyProfile>
      <FunctionalDependencyProfile ProfileRequestID="FDReq1" IsExact="true">
        <DataSourceID>{60719C35-72AF-5A6A-B4D6-082E928F86E2}</DataSourceID>
        <Table DataSource="" Database="people.csv" Schema="" Table="people.csv" RowCount="5"/>
        <DeterminantColumns>
          <Column Name="born" SqlDbType="Date" MaxLength="0" Precision="255" Scale="255" LCID="-1" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        </DeterminantColumns>
        <DependentColumn Name="city" SqlDbType="NVarChar" MaxLength="-1" Precision="255" Scale="255" LCID="1033" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <IsExactFD>true</IsExactFD>
      </FunctionalDependencyProfile>
      <FunctionalDependencyProfile ProfileRequestID="FDReq1" IsExact="true">
        <DataSourceID>{60719C35-72AF-5A6A-B4D6-082E928F86E2}</DataSourceID>
        <Table DataSource="" Database="people.csv" Schema="" Table="people.csv" RowCount="5"/>
        <DeterminantColumns>
          <Column Name="born" SqlDbType="Date" MaxLength="0" Precision="255" Scale="255" LCID="-1" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        </DeterminantColumns>
        <DependentColumn Name="zip" SqlDbType="NVarChar" MaxLength="-1" Precision="255" Scale="255" LCID="1033" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <IsExactFD>true</IsExactFD>
      </FunctionalDependencyProfile>
      <FunctionalDependencyProfile ProfileRequestID="FDReq1" IsExact="true">
        <DataSourceID>{60719C35-72AF-5A6A-B4D6-082E928F86E2}</DataSourceID>
        <Table DataSource="" Database="people.csv" Schema="" Table="people.csv" RowCount="5"/>
        <DeterminantColumns>
          <Column Name="born" SqlDbType="Date" MaxLength="0" Precision="255" Scale="255" LCID="-1" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        </DeterminantColumns>
        <DependentColumn Name="amount" SqlDbType="NVarChar" MaxLength="-1" Precision="255" Scale="255" LCID="1033" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <IsExactFD>true</IsExactFD>
      </FunctionalDependencyProfile>
      <FunctionalDependencyProfile ProfileRequestID="FDReq1" IsExact="true">
        <DataSourceID>{60719C35-72AF-5A6A-B4D6-082E928F86E2}</DataSourceID>
        <Table DataSource="" Database="people.csv" Schema="" Table="people.csv" RowCount="5"/>
        <DeterminantColumns>
          <Column Name="amount" SqlDbType="NVarChar" MaxLength="-1" Precision="255" Scale="255" LCID="1033" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        </DeterminantColumns>
        <DependentColumn Name="city" SqlDbType="NVarChar" MaxLength="-1" Precision="255" Scale="255" LCID="1033" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <IsExactFD>true</IsExactFD>
      </FunctionalDependencyProfile>
      <FunctionalDependencyProfile ProfileRequestID="FDReq1" IsExact="true">
        <DataSourceID>{60719C35-72AF-5A6A-B4D6-082E928F86E2}</DataSourceID>
        <Table DataSource="" Database="people.csv" Schema="" Table="people.csv" RowCount="5"/>
        <DeterminantColumns>
          <Column Name="amount" SqlDbType="NVarChar" MaxLength="-1" Precision="255" Scale="255" LCID="1033" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        </DeterminantColumns>
        <DependentColumn Name="zip" SqlDbType="NVarChar" MaxLength="-1" Precision="255" Scale="255" LCID="1033" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <IsExactFD>true</IsExactFD>
      </FunctionalDependencyProfile>
      <FunctionalDependencyProfile ProfileRequestID="FDReq1" IsExact="true">
        <DataSourceID>{60719C35-72AF-5A6A-B4D6-082E928F86E2}</DataSourceID>
        <Table DataSource="" Database="people.csv" Schema="" Table="people.csv" RowCount="5"/>
        <DeterminantColumns>
          <Column Name="amount" SqlDbType="NVarChar" MaxLength="-1" Precision="255" Scale="255" LCID="1033" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        </DeterminantColumns>
        <DependentColumn Name="born" SqlDbType="Date" MaxLength="0" Precision="255" Scale="255" LCID="-1" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <IsExactFD>true</IsExactFD>
      </FunctionalDependencyProfile>
    </Profiles>
  </DataProfileOutput>
  <Report xmlns="urn:data-profiling-workbench:report" FormatVersion="1" Started="2027-01-01T01:54:24.414+00:00" Seconds="0.1" RunId="bd66a7a8e7804663a73fcad29a857d49">
    <Tables>
      <TableReport Rows="5" Database="people.csv" Engine="memory" EngineReason="Read once and counted in memory, as it fits in 4 GB.">
        <Table Name="people.csv"/>
        <Columns>
          <Column Name="id" Kind="integer" TypeName="integer" Written="true"/>
          <Column Name="city" Kind="text" TypeName="text" Written="true"/>
          <Column Name="zip" Kind="text" TypeName="text" Written="true"/>
          <Column Name="born" Kind="date" TypeName="date" Written="true" Spelling="yyyy-MM-dd"/>
          <Column Name="amount" Kind="text" TypeName="text holding numbers" Precision="3" Scale="2" Written="true" ParsesAs="decimal"/>
        </Columns>
        <Results>
          <CandidateKey Request="KeyReq" Rows="5" Strength="0.4" Distinct="2" Repeated="2">
            <Columns>
              <Item Value="zip"/>
            </Columns>
            <Violations>
              <Repeat Count="3">
                <Values>
                  <Item Value="0150"/>
                </Values>
              </Repeat>
              <Repeat Count="2">
                <Values>
                  <Item Value="5003"/>
                </Values>
              </Repeat>
            </Violations>
          </CandidateKey>
          <Dependency Request="FDReq" Rows="5" Dependent="city" Strength="0.8" ViolatingRows="1" ViolatingGroups="1" TooFewRepeats="true">
            <Columns>
              <Item Value="zip"/>
            </Columns>
            <Violations>
              <Dissent Support="2" Violations="1" Commonest="Oslo ">
                <Determinant>
                  <Item Value="0150"/>
                </Determinant>
              </Dissent>
            </Violations>
          </Dependency>
          <NullRatio Request="NullRatioReq" Rows="5" Nulls="0">
            <Columns>
              <Item Value="id"/>
            </Columns>
          </NullRatio>
          <NullRatio Request="NullRatioReq" Rows="5" Nulls="1" Blanks="0">
            <Columns>
              <Item Value="city"/>
            </Columns>
          </NullRatio>
          <NullRatio Request="NullRatioReq" Rows="5" Nulls="0" Blanks="0">
            <Columns>
              <Item Value="zip"/>
            </Columns>
          </NullRatio>
          <NullRatio Request="NullRatioReq" Rows="5" Nulls="1">
            <Columns>
              <Item Value="born"/>
            </Columns>
          </NullRatio>
          <NullRatio Request="NullRatioReq" Rows="5" Nulls="0" Blanks="0">
            <Columns>
              <Item Value="amount"/>
            </Columns>
          </NullRatio>
          <LengthDistribution Request="LengthDistReq" Rows="5" MostCharacters="1" MostBytes="1">
            <Columns>
              <Item Value="id"/>
            </Columns>
            <Lengths>
              <LengthCount Length="1" Count="5"/>
            </Lengths>
          </LengthDistribution>
          <LengthDistribution Request="LengthDistReq" Rows="5" MostCharacters="6" MostBytes="6">
            <Columns>
              <Item Value="city"/>
            </Columns>
            <Lengths>
              <LengthCount Length="4" Count="2"/>
              <LengthCount Length="6" Count="2"/>
            </Lengths>
          </LengthDistribution>
          <LengthDistribution Request="LengthDistReq" Rows="5" MostCharacters="4" MostBytes="4">
            <Columns>
              <Item Value="zip"/>
            </Columns>
            <Lengths>
              <LengthCount Length="4" Count="5"/>
            </Lengths>
          </LengthDistribution>
          <LengthDistribution Request="LengthDistReq" Rows="5" MostCharacters="10" MostBytes="10">
            <Columns>
              <Item Value="born"/>
            </Columns>
            <Lengths>
              <LengthCount Length="10" Count="4"/>
            </Lengths>
          </LengthDistribution>
          <LengthDistribution Request="LengthDistReq" Rows="5" MostCharacters="4" MostBytes="4">
            <Columns>
              <Item Value="amount"/>
            </Columns>
            <Lengths>
              <LengthCount Length="1" Count="2"/>
              <LengthCount Length="3" Count="1"/>
              <LengthCount Length="4" Count="2"/>
            </Lengths>
          </LengthDistribution>
          <ValueDistribution Request="ValueDistReq" Rows="5" Distinct="5" Unique="5" Nulls="0" Frequent="5">
            <Columns>
              <Item Value="id"/>
            </Columns>
            <Commonest>
              <ValueCount Value="1" Count="1"/>
              <ValueCount Value="2" Count="1"/>
              <ValueCount Value="3" Count="1"/>
              <ValueCount Value="4" Count="1"/>
              <ValueCount Value="5" Count="1"/>
            </Commonest>
            <Rarest>
              <ValueCount Value="1" Count="1"/>
              <ValueCount Value="2" Count="1"/>
              <ValueCount Value="3" Count="1"/>
              <ValueCount Value="4" Count="1"/>
              <ValueCount Value="5" Count="1"/>
            </Rarest>
            <Samples>
              <Item Value="1"/>
              <Item Value="2"/>
              <Item Value="3"/>
              <Item Value="4"/>
              <Item Value="5"/>
            </Samples>
          </ValueDistribution>
          <ValueDistribution Request="ValueDistReq" Rows="5" Distinct="2" Unique="0" Nulls="1" Frequent="2">
            <Columns>
              <Item Value="city"/>
            </Columns>
            <Commonest>
              <ValueCount Value="Bergen" Count="2"/>
              <ValueCount Value="Oslo " Count="2"/>
            </Commonest>
            <Rarest>
              <ValueCount Value="Bergen" Count="2"/>
              <ValueCount Value="Oslo " Count="2"/>
            </Rarest>
            <Samples>
              <Item Value="Oslo "/>
              <Item Value="Bergen"/>
            </Samples>
          </ValueDistribution>
          <ValueDistribution Request="ValueDistReq" Rows="5" Distinct="2" Unique="0" Nulls="0" Frequent="2">
            <Columns>
              <Item Value="zip"/>
            </Columns>
            <Commonest>
              <ValueCount Value="0150" Count="3"/>
              <ValueCount Value="5003" Count="2"/>
            </Commonest>
            <Rarest>
              <ValueCount Value="5003" Count="2"/>
              <ValueCount Value="0150" Count="3"/>
            </Rarest>
            <Samples>
              <Item Value="0150"/>
              <Item Value="5003"/>
            </Samples>
          </ValueDistribution>
          <ValueDistribution Request="ValueDistReq" Rows="5" Distinct="3" Unique="2" Nulls="1" Frequent="3">
            <Columns>
              <Item Value="born"/>
            </Columns>
            <Commonest>
              <ValueCount Value="1970-01-01" Count="2"/>
              <ValueCount Value="1985-12-31" Count="1"/>
              <ValueCount Value="1990-01-02" Count="1"/>
            </Commonest>
            <Rarest>
              <ValueCount Value="1985-12-31" Count="1"/>
              <ValueCount Value="1990-01-02" Count="1"/>
              <ValueCount Value="1970-01-01" Count="2"/>
            </Rarest>
            <Samples>
              <Item Value="1990-01-02"/>
              <Item Value="1985-12-31"/>
              <Item Value="1970-01-01"/>
            </Samples>
          </ValueDistribution>
          <ValueDistribution Request="ValueDistReq" Rows="5" Distinct="4" Unique="3" Nulls="0" Frequent="4">
            <Columns>
              <Item Value="amount"/>
            </Columns>
            <Commonest>
              <ValueCount Value="4" Count="2"/>
              <ValueCount Value="1.50" Count="1"/>
              <ValueCount Value="2.25" Count="1"/>
              <ValueCount Value="n/a" Count="1"/>
            </Commonest>
            <Rarest>
              <ValueCount Value="1.50" Count="1"/>
              <ValueCount Value="2.25" Count="1"/>
              <ValueCount Value="n/a" Count="1"/>
              <ValueCount Value="4" Count="2"/>
            </Rarest>
            <Samples>
              <Item Value="1.50"/>
              <Item Value="2.25"/>
              <Item Value="n/a"/>
              <Item Value="4"/>
            </Samples>
          </ValueDistribution>
          <Statistics Request="StatisticsReq" Rows="5" Count="5" Minimum="1" Maximum="5" Sum="15" Mean="3" Deviation="1.4142135623730951" SampleDeviation="1.5811388300841898">
            <Columns>
              <Item Value="id"/>
            </Columns>
            <Quantiles>
              <Quantile Percent="5" Value="1.2"/>
              <Quantile Percent="25" Value="2"/>
              <Quantile Percent="50" Value="3"/>
              <Quantile Percent="75" Value="4"/>
              <Quantile Percent="95" Value="4.8"/>
            </Quantiles>
            <Histogram>
              <Bin Low="1" High="2" Count="1"/>
              <Bin Low="2" High="3" Count="1"/>
              <Bin Low="3" High="4" Count="1"/>
              <Bin Low="4" High="5" Count="1"/>
              <Bin Low="5" High="6" Count="1"/>
            </Histogram>
          </Statistics>
          <Statistics Request="StatisticsReq" Rows="5" Count="4" Minimum="1970-01-01" Maximum="1990-01-02">
            <Columns>
              <Item Value="born"/>
            </Columns>
            <Quantiles>
              <Quantile Percent="5" Value="1970-01-01"/>
              <Quantile Percent="25" Value="1970-01-01"/>
              <Quantile Percent="50" Value="1977-12-31 12:00:00"/>
              <Quantile Percent="75" Value="1986-12-31 18:00:00"/>
              <Quantile Percent="95" Value="1989-05-27 13:12:00"/>
            </Quantiles>
            <Histogram>
              <Bin Low="1970-01-01" High="1971-01-01" Count="2"/>
              <Bin Low="1971-01-01" High="1972-01-01" Count="0"/>
              <Bin Low="1972-01-01" High="1973-01-01" Count="0"/>
              <Bin Low="1973-01-01" High="1974-01-01" Count="0"/>
              <Bin Low="1974-01-01" High="1975-01-01" Count="0"/>
              <Bin Low="1975-01-01" High="1976-01-01" Count="0"/>
              <Bin Low="1976-01-01" High="1977-01-01" Count="0"/>
              <Bin Low="1977-01-01" High="1978-01-01" Count="0"/>
              <Bin Low="1978-01-01" High="1979-01-01" Count="0"/>
              <Bin Low="1979-01-01" High="1980-01-01" Count="0"/>
              <Bin Low="1980-01-01" High="1981-01-01" Count="0"/>
              <Bin Low="1981-01-01" High="1982-01-01" Count="0"/>
              <Bin Low="1982-01-01" High="1983-01-01" Count="0"/>
              <Bin Low="1983-01-01" High="1984-01-01" Count="0"/>
              <Bin Low="1984-01-01" High="1985-01-01" Count="0"/>
              <Bin Low="1985-01-01" High="1986-01-01" Count="1"/>
              <Bin Low="1986-01-01" High="1987-01-01" Count="0"/>
              <Bin Low="1987-01-01" High="1988-01-01" Count="0"/>
              <Bin Low="1988-01-01" High="1989-01-01" Count="0"/>
              <Bin Low="1989-01-01" High="1990-01-01" Count="0"/>
              <Bin Low="1990-01-01" High="1991-01-01" Count="1"/>
            </Histogram>
          </Statistics>
          <Statistics Request="StatisticsReq" Rows="5" Count="4" Minimum="1.50" Maximum="4.00" Sum="11.75" Mean="2.9375" Deviation="1.095088466745952" SampleDeviation="1.2644992421244599" UnparsedRows="1">
            <Columns>
              <Item Value="amount"/>
            </Columns>
            <Quantiles>
              <Quantile Percent="5" Value="1.6125"/>
              <Quantile Percent="25" Value="2.0625"/>
              <Quantile Percent="50" Value="3.125"/>
              <Quantile Percent="75" Value="4.00"/>
              <Quantile Percent="95" Value="4.00"/>
            </Quantiles>
            <Histogram>
              <Bin Low="1.50" High="1.60" Count="1"/>
              <Bin Low="1.60" High="1.70" Count="0"/>
              <Bin Low="1.70" High="1.80" Count="0"/>
              <Bin Low="1.80" High="1.90" Count="0"/>
              <Bin Low="1.90" High="2.00" Count="0"/>
              <Bin Low="2.00" High="2.10" Count="0"/>
              <Bin Low="2.10" High="2.20" Count="0"/>
              <Bin Low="2.20" High="2.30" Count="1"/>
              <Bin Low="2.30" High="2.40" Count="0"/>
              <Bin Low="2.40" High="2.50" Count="0"/>
              <Bin Low="2.50" High="2.60" Count="0"/>
              <Bin Low="2.60" High="2.70" Count="0"/>
              <Bin Low="2.70" High="2.80" Count="0"/>
              <Bin Low="2.80" High="2.90" Count="0"/>
              <Bin Low="2.90" High="3.00" Count="0"/>
              <Bin Low="3.00" High="3.10" Count="0"/>
              <Bin Low="3.10" High="3.20" Count="0"/>
              <Bin Low="3.20" High="3.30" Count="0"/>
              <Bin Low="3.30" High="3.40" Count="0"/>
              <Bin Low="3.40" High="3.50" Count="0"/>
              <Bin Low="3.50" High="3.60" Count="0"/>
              <Bin Low="3.60" High="3.70" Count="0"/>
              <Bin Low="3.70" High="3.80" Count="0"/>
              <Bin Low="3.80" High="3.90" Count="0"/>
              <Bin Low="3.90" High="4.00" Count="0"/>
              <Bin Low="4.00" High="4.10" Count="2"/>
            </Histogram>
            <Unparsed>
              <ValueCount Value="n/a" Count="1"/>
            </Unparsed>
          </Statistics>
          <Patterns Request="PatternReq" Rows="5" Values="5" DistinctMasks="1">
            <Columns>
              <Item Value="id"/>
            </Columns>
            <Expressions>
              <Pattern Text="\d" Count="5"/>
            </Expressions>
            <Masks>
              <Pattern Text="9" Count="5"/>
            </Masks>
          </Patterns>
          <Patterns Request="PatternReq" Rows="5" Values="4" DistinctMasks="2">
            <Columns>
              <Item Value="city"/>
            </Columns>
            <Expressions>
              <Pattern Text="\p{L}{6}" Count="2"/>
              <Pattern Text="\p{L}{4} " Count="2"/>
            </Expressions>
            <Masks>
              <Pattern Text="Aaaa " Count="2"/>
              <Pattern Text="Aaaaaa" Count="2"/>
            </Masks>
          </Patterns>
          <Patterns Request="PatternReq" Rows="5" Values="5" DistinctMasks="1">
            <Columns>
              <Item Value="zip"/>
            </Columns>
            <Expressions>
              <Pattern Text="\d{4}" Count="5"/>
            </Expressions>
            <Masks>
              <Pattern Text="9999" Count="5"/>
            </Masks>
          </Patterns>
          <Patterns Request="PatternReq" Rows="5" Values="4" DistinctMasks="1">
            <Columns>
              <Item Value="born"/>
            </Columns>
            <Expressions>
              <Pattern Text="\d{4}-\d{2}-\d{2}" Count="4"/>
            </Expressions>
            <Masks>
              <Pattern Text="9999-99-99" Count="4"/>
            </Masks>
          </Patterns>
          <Patterns Request="PatternReq" Rows="5" Values="5" DistinctMasks="3">
            <Columns>
              <Item Value="amount"/>
            </Columns>
            <Expressions>
              <Pattern Text="\d" Count="2"/>
              <Pattern Text="\d\.\d{2}" Count="2"/>
              <Pattern Text="\p{L}/\p{L}" Count="1"/>
            </Expressions>
            <Masks>
              <Pattern Text="9" Count="2"/>
              <Pattern Text="9.99" Count="2"/>
              <Pattern Text="a/a" Count="1"/>
            </Masks>
          </Patterns>
          <DuplicateRows Request="KeyReq1" Rows="5" Surplus="0" Repeated="0">
            <Columns>
              <Item Value="id"/>
              <Item Value="city"/>
              <Item Value="zip"/>
              <Item Value="born"/>
              <Item Value="amount"/>
            </Columns>
          </DuplicateRows>
          <CandidateKey Request="KeyReq1" Rows="5" Strength="1.0" Distinct="5" Repeated="0">
            <Columns>
              <Item Value="id"/>
            </Columns>
          </CandidateKey>
          <Dependency Request="FDReq1" Rows="5" Dependent="zip" Strength="1.0" ViolatingRows="0" ViolatingGroups="0" TooFewRepeats="true">
            <Columns>
              <Item Value="city"/>
            </Columns>
          </Dependency>
          <Dependency Request="FDReq1" Rows="5" Dependent="city" Strength="1.0" ViolatingRows="0" ViolatingGroups="0" TooFewRepeats="true">
            <Columns>
              <Item Value="born"/>
            </Columns>
          </Dependency>
          <Dependency Request="FDReq1" Rows="5" Dependent="zip" Strength="1.0" ViolatingRows="0" ViolatingGroups="0" TooFewRepeats="true">
            <Columns>
              <Item Value="born"/>
            </Columns>
          </Dependency>
          <Dependency Request="FDReq1" Rows="5" Dependent="amount" Strength="1.0" ViolatingRows="0" ViolatingGroups="0" TooFewRepeats="true">
            <Columns>
              <Item Value="born"/>
            </Columns>
          </Dependency>
          <Dependency Request="FDReq1" Rows="5" Dependent="city" Strength="1.0" ViolatingRows="0" ViolatingGroups="0" TooFewRepeats="true">
            <Columns>
              <Item Value="amount"/>
            </Columns>
          </Dependency>
          <Dependency Request="FDReq1" Rows="5" Dependent="zip" Strength="1.0" ViolatingRows="0" ViolatingGroups="0" TooFewRepeats="true">
            <Columns>
              <Item Value="amount"/>
            </Columns>
          </Dependency>
          <Dependency Request="FDReq1" Rows="5" Dependent="born" Strength="1.0" ViolatingRows="0" ViolatingGroups="0" TooFewRepeats="true">
            <Columns>
              <Item Value="amount"/>
            </Columns>
          </Dependency>
          <Hygiene Request="HygieneReq" Rows="5">
            <Columns>
              <Item Value="id"/>
            </Columns>
          </Hygiene>
          <Hygiene Request="HygieneReq" Rows="5">
            <Columns>
              <Item Value="city"/>
            </Columns>
            <Flaws>
              <Flaw Kind="stray-spaces" Rows="2">
                <Examples>
                  <Item Value="Oslo "/>
                </Examples>
                <Condition Test="flaw">
                  <Columns>
                    <Item Value="city"/>
                  </Columns>
                  <Values>
                    <Item Value="stray-spaces"/>
                  </Values>
                </Condition>
              </Flaw>
            </Flaws>
          </Hygiene>
          <Hygiene Request="HygieneReq" Rows="5">
            <Columns>
              <Item Value="zip"/>
            </Columns>
          </Hygiene>
          <Hygiene Request="HygieneReq" Rows="5">
            <Columns>
              <Item Value="born"/>
            </Columns>
          </Hygiene>
          <Hygiene Request="HygieneReq" Rows="5">
            <Columns>
              <Item Value="amount"/>
            </Columns>
            <Flaws>
              <Flaw Kind="placeholder" Rows="1">
                <Examples>
                  <Item Value="n/a"/>
                </Examples>
                <Condition Test="flaw">
                  <Columns>
                    <Item Value="amount"/>
                  </Columns>
                  <Values>
                    <Item Value="placeholder"/>
                  </Values>
                </Condition>
              </Flaw>
            </Flaws>
          </Hygiene>
        </Results>
        <Messages>
          <Message Level="note" Text="Left out: 4 dependencies that a key, a constant column or chance would explain. &quot;List trivial ones too&quot; (--all-dependencies) lists them." Request="FDReq1"/>
          <Message Level="note" Text="Stays text, because 1 value is not a number." Column="amount"/>
        </Messages>
        <Receipt Format="text" Encoding="utf-8" Separator="comma" HeaderRow="1" HeaderRows="1" Header="1" Data="5">
          <Lines>
            <Line Number="1" Role="header" Text="id,city,zip,born,amount"/>
          </Lines>
        </Receipt>
        <Findings>
          <Finding Kind="placeholder" Sentence="amount has a placeholder instead of a value in 1 row, such as &quot;n/a&quot;." Weight="0.8519047619047618">
            <Columns>
              <Item Value="amount"/>
            </Columns>
            <Link Rows="1">
              <Condition Test="flaw">
                <Columns>
                  <Item Value="amount"/>
                </Columns>
                <Values>
                  <Item Value="placeholder"/>
                </Values>
              </Condition>
            </Link>
            <Rule>
              <Check Test="flaw" Negated="true">
                <Columns>
                  <Item Value="amount"/>
                </Columns>
                <Values>
                  <Item Value="placeholder"/>
                </Values>
              </Check>
            </Rule>
          </Finding>
          <Finding Kind="stray-spaces" Sentence="city has stray spaces at an end in 2 rows, such as &quot;Oslo␣&quot;." Weight="0.7036363636363636">
            <Columns>
              <Item Value="city"/>
            </Columns>
            <Link Rows="2">
              <Condition Test="flaw">
                <Columns>
                  <Item Value="city"/>
                </Columns>
                <Values>
                  <Item Value="stray-spaces"/>
                </Values>
              </Condition>
            </Link>
            <Rule>
              <Check Test="flaw" Negated="true">
                <Columns>
                  <Item Value="city"/>
                </Columns>
                <Values>
                  <Item Value="stray-spaces"/>
                </Values>
              </Check>
            </Rule>
          </Finding>
        </Findings>
        <Storage Changed="2027-01-01T01:54:23+00:00" ChangedBy="the file's time" Size="149" SizeOf="the file"/>
      </TableReport>
    </Tables>
    <Plan Name="People">
      <Source Kind="file" Location="/data/people.csv" Name="people.csv"/>
      <Tables>
        <TableChoice>
          <Table Name="people.csv"/>
        </TableChoice>
      </Tables>
      <Requests>
        <Request Id="KeyReq" Profile="key">
          <Options>
            <Setting Name="key-width" Value="0"/>
          </Options>
          <Columns>
            <Item Value="zip"/>
          </Columns>
          <Table Name="people.csv"/>
        </Request>
        <Request Id="FDReq" Profile="dependency" Dependent="city">
          <Options>
            <Setting Name="fd-width" Value="0"/>
          </Options>
          <Columns>
            <Item Value="zip"/>
          </Columns>
          <Table Name="people.csv"/>
        </Request>
        <Request Id="NullRatioReq" Profile="null-ratio"/>
        <Request Id="LengthDistReq" Profile="length"/>
        <Request Id="ValueDistReq" Profile="values"/>
        <Request Id="StatisticsReq" Profile="statistics"/>
        <Request Id="PatternReq" Profile="pattern"/>
        <Request Id="KeyReq1" Profile="key"/>
        <Request Id="FDReq1" Profile="dependency"/>
        <Request Id="SemanticReq" Profile="semantic"/>
        <Request Id="HygieneReq" Profile="hygiene"/>
      </Requests>
    </Plan>
  </Report>
</DataProfile>
